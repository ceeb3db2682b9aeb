"""Empties the benchmark's hall with JuPedSim, and prints the time to clear and the CPU time."""

import time

import jupedsim as jps
from shapely import box, union_all

DOORS = [(7.5, 0.0), (22.5, 0.0), (7.5, 20.0), (22.5, 20.0)]


def main() -> None:
    start = time.process_time()
    room = box(0, 0, 30, 20)
    doorways = [box(x - 0.5, y - 1, x + 0.5, y + 1) for x, y in DOORS]
    simulation = jps.Simulation(
        model=jps.CollisionFreeSpeedModel(), geometry=union_all([room, *doorways])
    )
    exits = [
        simulation.add_exit_stage(
            box(x - 0.5, y - 1, x + 0.5, y + 1) - room.buffer(0.4)
        )
        for x, y in DOORS
    ]
    journeys = [
        simulation.add_journey(jps.JourneyDescription([stage])) for stage in exits
    ]
    people = jps.distribute_by_number(
        polygon=room,
        number_of_agents=1000,
        distance_to_agents=0.4,
        distance_to_polygon=0.2,
        seed=1,
    )
    for x, y in people:
        nearest = min(
            range(4),
            key=lambda door: (DOORS[door][0] - x) ** 2 + (DOORS[door][1] - y) ** 2,
        )
        simulation.add_agent(
            jps.CollisionFreeSpeedModelAgentParameters(
                position=(x, y),
                journey_id=journeys[nearest],
                stage_id=exits[nearest],
                radius=0.15,
            )
        )
    while simulation.agent_count() > 0 and simulation.elapsed_time() < 1000:
        simulation.iterate()
    print(f"{simulation.elapsed_time():.0f} {time.process_time() - start:.1f}")


if __name__ == "__main__":
    main()
