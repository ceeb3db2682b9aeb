"""A dispatcher: sends the car that costs the caller and everyone else the least time.

hoistway run tower.ron --dispatcher-command "python3 dispatcher.py"
"""

import json
import sys

FULL_CAR_PENALTY_S = 120.0


def cost(offer: dict[str, float]) -> float:
    seconds = offer["wait_s"] + offer["ride_s"] + offer["others_journey_s"]
    return seconds if offer["room"] >= 1 else seconds + FULL_CAR_PENALTY_S


def main() -> None:
    for line in sys.stdin:
        costs = [cost(offer) for offer in json.loads(line)["offers"]]
        # Hoistway waits for each answer, so it must not stay in Python's buffer.
        print(json.dumps({"offer": costs.index(min(costs))}), flush=True)


if __name__ == "__main__":
    main()
