//! The rows for how a car moves and arrives.

use hoistway_sim::building::Car;
use hoistway_sim::building::behaviour::ArrivalNotice;
use hoistway_sim::units::{Metres, Seconds, Speed};

use crate::panels::inspector::form::{DELAY, Field, Form, Quantity, field};

const SPEED: Quantity = Quantity::Number("m/s", 0.5, 0.05..=100.0);

pub(super) fn rows(form: &mut Form<Car>) {
    form.section("Motion");
    form.number("Speed", SPEED, field!(speed.0));
    let down: Field<Car, f64> = (
        |car| car.behaviour.down_speed.unwrap_or(car.speed).0,
        |car, speed| car.behaviour.down_speed = Some(Speed(speed)).filter(|speed| *speed != car.speed),
    );
    form.number("Speed down", SPEED, down);
    form.number("Acceleration", Quantity::Number("m/s²", 0.1, 0.05..=100.0), field!(acceleration.0));
    form.number("Jerk", Quantity::Number("m/s³", 0.1, 0.05..=1e6), field!(jerk.0));
    form.number("Start delay", DELAY, field!(start_delay.0));
    form.pick("Arrival notice", ArrivalNotice::ALL, ArrivalNotice::label, field!(behaviour.arrival_notice));
    if form.all(|car| car.doors().all(|door| !door.manual)) {
        let early: Field<Car, f64> = (
            |car| {
                let is_delayed = car.behaviour.arrival_delay.is_some_and(|delay| delay.0 > 0.0);
                car.behaviour.early_opening.filter(|_| !is_delayed).unwrap_or_default().0
            },
            |car, distance| {
                car.behaviour.early_opening = (distance > 0.0).then_some(Metres(distance));
                // A script's delay on arrival would rule it out.
                car.behaviour.arrival_delay.take_if(|_| distance > 0.0);
            },
        );
        form.number("Opens before level", Quantity::Length(0.0..=0.35), early);
        let nudging: Field<Car, f64> = (
            |car| car.nudges_after().unwrap_or_default().0,
            |car, time| car.doors_mut().for_each(|door| door.behaviour.nudge_after = Some(Seconds(time))),
        );
        form.number("Nudges after", DELAY, nudging);
    }
}
