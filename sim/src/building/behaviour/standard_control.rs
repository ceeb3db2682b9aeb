//! The special buttons and key switches that real panels have, ready wired.

use super::{
    ActionList, ActionTarget, CarSwitch, ControlAction, DoorCommand, DoorOperation, FireRecall, FireService,
    Operation, SimpleOperation,
};
use crate::building::{Direction, Role};

choice! {
    /// A button or key switch that acts on its own car.
    #[non_exhaustive]
    pub enum StandardControl {
        FireService = "Fire service key",
        /// It belongs on a landing, and recalls the whole group.
        FireRecall = "Fire recall switch",
        Independent = "Independent key",
        Inspection = "Inspection key",
        InspectionDrive = "Inspection drive",
        RunStop = "Run and stop key",
        Peak = "Peak key",
        Fan = "Fan switch",
        EmergencyStop = "Stop button",
        Cancel = "Call cancel button",
        Hold = "Door hold button",
        Up = "Drive up button",
        Down = "Drive down button",
    }
}

impl StandardControl {
    /// The word that is engraved on it.
    pub fn caption(self) -> &'static str {
        match self {
            Self::FireService => "FIRE",
            Self::FireRecall => "RECALL",
            Self::Independent => "IND",
            Self::Inspection => "INSP",
            Self::InspectionDrive => "DRIVE",
            Self::RunStop => "CAR",
            Self::Peak => "PEAK",
            Self::Fan => "FAN",
            Self::EmergencyStop => "STOP",
            Self::Cancel => "CANCEL",
            Self::Hold => "HOLD",
            Self::Up => "UP",
            Self::Down => "DOWN",
        }
    }

    /// The role of a fixture that works as this.
    pub fn role(self) -> Role {
        use Operation::{Set, Simple};
        let on_off = |switch| vec![("Off", vec![Set(switch, false)]), ("On", vec![Set(switch, true)])];
        let button = |operation| vec![(self.caption(), vec![operation])];
        let positions = match self {
            Self::FireService => {
                [("Off", FireService::Off), ("On", FireService::On), ("Hold", FireService::Hold)]
                    .map(|(name, position)| (name, vec![Operation::FireService(position)]))
                    .into()
            }
            Self::FireRecall => [("Off", FireRecall::Off), ("On", FireRecall::On)]
                .map(|(name, position)| (name, vec![Operation::FireRecall(position)]))
                .into(),
            Self::Independent => on_off(CarSwitch::Independent),
            Self::Inspection => on_off(CarSwitch::Inspection),
            Self::InspectionDrive => vec![
                ("Off", vec![Set(CarSwitch::InspectionUp, false), Set(CarSwitch::InspectionDown, false)]),
                ("Up", vec![Set(CarSwitch::InspectionUp, true)]),
                ("Down", vec![Set(CarSwitch::InspectionDown, true)]),
            ],
            Self::RunStop => {
                vec![
                    ("Run", vec![Simple(SimpleOperation::Run)]),
                    ("Stop", vec![Simple(SimpleOperation::Stop)]),
                ]
            }
            Self::Peak => vec![
                ("Off", vec![Simple(SimpleOperation::PeakOff)]),
                ("Up", vec![Set(CarSwitch::UpPeak, true)]),
                ("Down", vec![Set(CarSwitch::DownPeak, true)]),
            ],
            Self::Fan => on_off(CarSwitch::Fan).into_iter().rev().collect(),
            Self::EmergencyStop => button(Simple(SimpleOperation::EmergencyStop)),
            Self::Cancel => button(Simple(SimpleOperation::CancelCall)),
            Self::Hold => button(Operation::Doors(DoorOperation::new(DoorCommand::Hold))),
            Self::Up => button(Operation::Go(Direction::Up)),
            Self::Down => button(Operation::Go(Direction::Down)),
        };
        let list = |(name, operations): (&str, Vec<Operation>)| ActionList {
            name: name.to_owned(),
            actions: operations.into_iter().map(|does| ControlAction::new(ActionTarget::Own, does)).collect(),
        };
        Role::Control(positions.into_iter().map(list).collect())
    }

    /// The one that a role is, if it is any.
    pub fn of(role: &Role) -> Option<Self> {
        let all = matches!(role, Role::Control(_)).then_some(Self::ALL)?;
        all.iter().copied().find(|control| control.role() == *role)
    }
}
