//! The identity and the label of every command.

use hoistway_formats::export::Format;

use super::tabs::Tab;
use super::tool::Tool;

macro_rules! command_ids {
    ($($id:ident => $label:literal,)*) => {
        /// Identifies a command. The part of the window that it acts on defines what it does.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum CommandId {
            $($id,)*
            ChooseTool(Tool),
            ShowPanel(Tab),
            Export(Format),
            ExportAnimated(Format),
        }

        impl CommandId {
            /// Every id that has no parameter.
            pub const PLAIN: &[Self] = &[$(Self::$id),*];

            /// Unique, in sentence case, and ending in `…` if a dialog follows.
            pub fn label(self) -> String {
                match self {
                    $(Self::$id => $label.into(),)*
                    Self::ChooseTool(tool) => format!("{} tool", tool.info().name),
                    Self::ShowPanel(tab) => format!("{} panel", tab.label()),
                    Self::Export(format) => format!("{} (.{})…", format.label(), format.extension()),
                    Self::ExportAnimated(format) => {
                        format!("{} with animation (.{})…", format.label(), format.extension())
                    }
                }
            }
        }
    };
}

command_ids! {
    // File
    NewBuilding => "New building…",
    Open => "Open…",
    ImportModel => "Import an IFC model…",
    UpdateFromModel => "Update from a newer IFC…",
    ImportScript => "Import a Skyscraper script…",
    LocateSkyscraper => "Locate the Skyscraper folder…",
    Reload => "Reload from disk",
    Save => "Save",
    ExportLiftSchedule => "Lift schedule (.csv)…",
    ExportAreaSchedule => "Area schedule (.csv)…",
    SaveAs => "Save as…",
    CloseBuilding => "Close building",
    Quit => "Quit",
    // Edit
    Undo => "Undo",
    Redo => "Redo",
    Cut => "Cut",
    Copy => "Copy",
    Paste => "Paste",
    Duplicate => "Duplicate",
    Array => "Array…",
    Delete => "Delete",
    MakeComponent => "Make component",
    EditComponent => "Edit component",
    FinishComponent => "Finish editing component",
    PlaceComponent => "Place another",
    AddToLibrary => "Add component to library",
    MakeUnique => "Make unique",
    ExplodeComponent => "Explode component",
    ReshapeFloors => "Set back, taper or twist floors…",
    RotateLeft => "Rotate left",
    RotateRight => "Rotate right",
    RotateLeft15 => "Rotate left by 15°",
    RotateRight15 => "Rotate right by 15°",
    MirrorLeftToRight => "Mirror left to right",
    MirrorFrontToBack => "Mirror front to back",
    NudgeLeft => "Nudge left",
    NudgeRight => "Nudge right",
    NudgeUp => "Nudge up",
    NudgeDown => "Nudge down",
    SelectAll => "Select all",
    GoToSelection => "Go to the selection",
    Rename => "Rename",
    Hide => "Hide",
    ShowAll => "Show all that is hidden",
    Lock => "Lock",
    UnlockAll => "Unlock all",
    GroupCars => "Group cars",
    UngroupCars => "Ungroup cars",
    // Finishes
    PaintSelection => "Paint the selection",
    AddImageFinish => "Add a finish from an image…",
    AddColourFinish => "Add a plain colour",
    // Draw
    ThisFloorOnly => "Edit this floor only",
    Snap => "Snap",
    TurnPlaced => "Turn what is being placed",
    BackOut => "Back out",
    // Floors
    FloorAbove => "Floor above",
    FloorBelow => "Floor below",
    AddFloor => "Add floor on top",
    RepeatFloor => "Repeat floor…",
    AddBasement => "Add basement",
    InsertFloorAbove => "Insert floor above",
    InsertFloorBelow => "Insert floor below",
    MoveFloorUp => "Move floor up",
    MoveFloorDown => "Move floor down",
    RelabelFloors => "Relabel floors…",
    SelectTypicalFloors => "Select typical floors",
    SelectFloorsOfUse => "Select floors of this use",
    DeleteFloors => "Delete floors",
    // View
    FitPlan => "Fit the plan",
    ZoomPlanIn => "Zoom the plan in",
    ZoomPlanOut => "Zoom the plan out",
    ShowDensity => "Crowd density",
    ShowWaysOut => "Ways out",
    FitSection => "Fit the section",
    NextProblem => "Next problem",
    ResetLayout => "Reset the layout",
    MetricUnits => "Metres",
    ImperialUnits => "Feet and inches",
    DarkTheme => "Dark theme",
    LightTheme => "Light theme",
    SystemTheme => "Follow the system's theme",
    LargerInterface => "Larger interface",
    SmallerInterface => "Smaller interface",
    UsualInterface => "Usual interface size",
    // The 3D view
    ShowWhole => "Whole building",
    ShowCutAtFloor => "Cut at this floor",
    ShowSectionPlane => "Section plane",
    ShowXRay => "X-ray",
    ShowWireframe => "Wireframe",
    CornerView => "Corner view",
    FrontView => "Front view",
    RightView => "Right view",
    RearView => "Rear view",
    LeftView => "Left view",
    TopView => "Top view",
    FrameSelection => "Frame the selection in 3D",
    Effects => "3D effects",
    SavePicture => "Save picture…",
    Walk => "Walk",
    FollowCar => "Follow the selected car",
    Mute => "Mute",
    // Play
    Play => "Play",
    Pause => "Pause",
    Stop => "Stop",
    PlayWithNobody => "Play with nobody",
    Evacuate => "Evacuate",
    EvacuationSettings => "Evacuation settings…",
    EvacuationResults => "Evacuation results",
    Slower => "Slower",
    Faster => "Faster",
    SkipBack => "Skip back",
    SkipAhead => "Skip ahead",
    BackToStart => "Back to the start",
    StopFollowing => "Stop following",
    LiveLink => "Live link…",
    PinResult => "Pin result",
    TrafficSettings => "Traffic settings…",
    Criteria => "Criteria…",
    Margins => "Margins…",
    SizeGroup => "Size this group…",
    RebalanceZones => "Rebalance these zones…",
    BestCarsForShafts => "Best cars for these shafts…",
    CompareOptions => "Compare options…",
    SuggestElevators => "Suggest elevators…",
    // Help
    FindCommand => "Find a command…",
    Shortcuts => "Keyboard shortcuts",
    About => "About Hoistway",
}
