//! Locks and their keys.

use serde::{Deserialize, Serialize};

/// Names a key. Locks and keys with the same number fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct KeyId(pub u32);

no_references!(KeyId);

choice! {
    /// From where a lock stops a door being opened. A control is locked unless this is `Neither`.
    pub enum LockedFrom {
        Neither = "Unlocked",
        /// The side that the door opens away from.
        PushSide = "Locked from the push side",
        /// The side that the door opens towards.
        PullSide = "Locked from the pull side",
        Both = "Locked",
    }
}

record! {
    /// The lock of a door or a control.
    #[derive(Copy)]
    pub struct Lock {
        required {
            /// How it starts.
            from: LockedFrom,
        }
        optional {
            /// The key that turns it. Without one, anybody can.
            key: Option<KeyId> = None,
        }
    }
}
