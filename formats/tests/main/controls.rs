//! Controls at work. Each is found in the scene, aimed at and clicked, as a walker does it.

mod cars;
mod rooms;

use std::path::Path;

use hoistway_formats::Opened;
use hoistway_sim::building::behaviour::Operation;
use hoistway_sim::building::{Building, Element, Fixture, Role, Shape, Viewpoint};
use hoistway_sim::geometry::Scene;
use hoistway_sim::glam::DVec3;
use hoistway_sim::traffic::{Action, CarState, Happening, Scenario, Simulation};
use hoistway_sim::units::{Degrees, Seconds};
use hoistway_sim::walker::{Click, Intent, Pose, Space, Target, Walker};

fn import(script: &str) -> Opened {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/main/controls").join(script);
    let opened = hoistway_formats::open(&path, &Default::default(), &Default::default()).unwrap();
    assert_eq!(opened.import.as_ref().unwrap().errors, 0, "{:?}", opened.import);
    opened
}

struct Visit {
    space: Space,
    walker: Walker,
    run: Simulation,
}

impl Visit {
    fn to(building: &Building) -> Self {
        let mut walker = Walker::standing_on(DVec3::splat(-50.0), Degrees::ZERO);
        walker.flying = true;
        let run = Simulation::new(building, &Scenario::empty()).unwrap();
        let mut visit = Self { space: Space::new(Scene::of(building)), walker, run };
        visit.wait(0.0);
        visit
    }

    fn building(&self) -> &Building {
        self.space.scene().building()
    }

    /// The first car.
    fn car(&self) -> CarState {
        self.run.instant().cars.remove(0)
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..((seconds * 10.0).round() as u32).max(1) {
            let step = Seconds(seconds.min(0.1));
            self.run.seek(self.run.now() + step);
            self.walker.advance(&self.space, &[], Intent::default(), step);
            for action in self.walker.observe(&self.space, Some(&self.run.instant())) {
                self.run.act(action);
            }
        }
    }

    fn put_eye_at(&mut self, eye: DVec3) {
        self.walker.feet = Walker::new(Viewpoint::new(eye, Degrees::ZERO)).feet;
    }

    /// Looks at a point from a step in front of it.
    fn aim(&mut self, at: DVec3, facing: DVec3) -> Target {
        self.put_eye_at(at + facing * 0.4);
        self.walker.target(&self.space, &self.run.instant().cars, -facing).expect("something to click")
    }

    /// Aims at the first such fixture, on its lowest floor.
    fn aim_at(&mut self, is_it: impl Fn(&Element, &Fixture) -> bool) -> Target {
        let (cars, building) = (self.run.instant().cars, self.building());
        let found = self.space.scene().pieces().iter().find_map(|piece| {
            let Shape::Fixture(fixture) = &piece.element.shape else { return None };
            let (instance, owner) = (piece.instances(building).next()?, piece.element.owner);
            let height = if owner.travels() {
                Pose::new(&cars, &self.walker.doors).height(building, owner)
            } else {
                instance.height
            };
            let middle = instance.variant.mesh.low.midpoint(instance.variant.mesh.high);
            let facing = piece.frame.turn(fixture.facing.direction()).extend(0.0);
            is_it(&piece.element, fixture)
                .then(|| (piece.transform(height).transform_point3(middle).as_dvec3(), facing))
        });
        let (at, facing) = found.expect("such a fixture");
        self.aim(at, facing)
    }

    fn control(&mut self, operation: &Operation) -> Target {
        self.aim_at(|_, fixture| {
            matches!(&fixture.role, Role::Control(positions) if positions.iter().flat_map(|it| &it.actions).any(|it| it.does == *operation))
        })
    }

    fn click(&mut self, target: &Target, click: Click) {
        self.walker.click(target, click).into_iter().for_each(|action| self.run.act(action));
        self.wait(0.0);
    }

    /// Presses a button for so long, and lets it go.
    fn hold(&mut self, target: &Target, seconds: f64) {
        assert!(target.is_held());
        self.click(target, Click::Forward);
        self.wait(seconds);
        self.run.act(Action::LetGo);
    }

    /// Clicks a control once, forwards or back, towards the position that does this. Says whether it got there.
    fn turn(&mut self, operation: Operation) -> bool {
        let (target, steps) = (self.control(&operation), self.steps());
        let wanted =
            target.positions.iter().position(|it| it.actions.iter().any(|it| it.does == operation)).unwrap();
        let is_next = (target.position + 1) % target.positions.len() == wanted;
        self.click(&target, if is_next { Click::Forward } else { Click::Back });
        let has_stepped = self.steps() > steps;
        assert_eq!(self.control(&operation).position, if has_stepped { wanted } else { target.position });
        has_stepped
    }

    fn steps(&self) -> usize {
        self.count(|event| matches!(event, Happening::Stepped { .. }))
    }

    fn count(&self, is_it: impl Fn(&Happening) -> bool) -> usize {
        self.run.events().iter().filter(|event| is_it(&event.what)).count()
    }
}
