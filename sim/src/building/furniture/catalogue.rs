//! The list of pieces. Their shapes are in `geometry::furniture`.

use glam::DVec3;

use crate::building::finish::Stock;
use crate::units::Metres;

choice! {
    /// A heading that the catalogue lists pieces under.
    #[non_exhaustive]
    pub enum FurnitureFamily {
        Office = "Office",
        Bedroom = "Bedroom",
        Living = "Living and dining",
        Kitchen = "Kitchen",
        Washroom = "Washroom",
        Lobby = "Lobby",
        Lighting = "Lighting",
        Street = "Street",
    }
}

/// Where a piece goes, and so how it is placed and whether it is in people's way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mount {
    Free,
    /// On the floor, usually with its back to a wall.
    AtWall,
    /// With its underside this many metres up.
    OnWall(f64),
    Ceiling,
    /// On a table or a counter.
    OnTop,
    /// Only its trunk or pole is in the way.
    Post,
    /// People walk over it or through it.
    Passable,
}

macro_rules! catalogue {
    ($($name:ident $label:literal $family:ident $size:expr, $mount:expr, $finish:ident $words:literal;)*) => {
        choice! {
            /// A piece of the catalogue.
            #[non_exhaustive]
            pub enum FurnitureKind {
                $($name = $label,)*
            }
        }

        impl FurnitureKind {
            /// The heading that it is listed under.
            pub fn family(self) -> FurnitureFamily {
                match self {
                    $(Self::$name => FurnitureFamily::$family,)*
                }
            }

            /// Its usual width, depth and height.
            pub fn size(self) -> DVec3 {
                match self {
                    $(Self::$name => DVec3::from($size),)*
                }
            }

            /// The usual finish of its main parts.
            pub fn finish(self) -> Stock {
                match self {
                    $(Self::$name => Stock::$finish,)*
                }
            }

            fn other_words(self) -> &'static str {
                match self {
                    $(Self::$name => $words,)*
                }
            }

            pub(crate) fn mount(self) -> Mount {
                use Mount::*;
                match self {
                    $(Self::$name => $mount,)*
                }
            }
        }
    };
}

// Name, label, family, size, mount, finish, and other words to find it by. A file leaves the usual size,
// level and finish out, so they never change. New pieces go at the end, since the order is public.
catalogue! {
    Desk "Desk" Office [1.6, 0.8, 0.74], AtWall, Oak "table";
    CornerDesk "Corner desk" Office [1.8, 1.6, 0.74], AtWall, Oak "table";
    Workstations "Workstations" Office [3.2, 2.8, 1.2], Free, WhiteEnamel "desks bench open plan";
    OfficeChair "Office chair" Office [0.62, 0.62, 1.05], Free, BlueFabric "seat swivel";
    MeetingTable "Meeting table" Office [3.0, 2.2, 1.05], Free, Walnut "conference boardroom chairs";
    FilingCabinet "Filing cabinet" Office [0.47, 0.62, 1.32], AtWall, WhiteEnamel "drawers storage";
    Bookcase "Bookcase" Office [0.9, 0.32, 2.0], AtWall, Oak "shelves storage";
    Lockers "Lockers" Office [1.2, 0.5, 1.8], AtWall, GreenEnamel "storage";
    Printer "Printer" Office [0.7, 0.65, 1.15], AtWall, WhiteEnamel "copier";
    WaterCooler "Water cooler" Office [0.34, 0.34, 1.35], AtWall, WhiteEnamel "drinking";
    Whiteboard "Whiteboard" Office [1.8, 0.07, 1.1], OnWall(0.9), WhiteEnamel "";
    Screen "Office screen" Office [1.6, 0.3, 1.5], Free, BlueFabric "partition divider";
    Computer "Computer" Office [0.56, 0.42, 0.46], OnTop, DarkMetal "monitor keyboard";
    SingleBed "Single bed" Bedroom [1.0, 2.1, 1.1], AtWall, BlueFabric "twin hotel flat";
    DoubleBed "Double bed" Bedroom [1.6, 2.1, 1.15], AtWall, BlueFabric "queen hotel flat";
    KingBed "King bed" Bedroom [3.0, 2.15, 1.3], AtWall, BlueFabric "bedside hotel flat";
    BunkBed "Bunk bed" Bedroom [1.0, 2.05, 1.75], AtWall, Oak "hostel flat";
    BedsideTable "Bedside table" Bedroom [0.48, 0.4, 0.55], AtWall, Walnut "nightstand hotel flat";
    Wardrobe "Wardrobe" Bedroom [1.2, 0.6, 2.1], AtWall, Walnut "closet storage hotel flat";
    ChestOfDrawers "Chest of drawers" Bedroom [0.9, 0.46, 0.85], AtWall, Oak "dresser storage flat";
    LuggageRack "Luggage rack" Bedroom [0.8, 0.5, 0.72], AtWall, Walnut "suitcase hotel";
    WritingDesk "Writing desk" Bedroom [1.3, 0.85, 0.86], AtWall, Walnut "table chair hotel";
    Minibar "Minibar" Bedroom [0.6, 0.5, 1.05], AtWall, Walnut "fridge kettle hotel";
    Sofa "Sofa" Living [2.1, 0.9, 0.8], AtWall, BlueFabric "couch seat lobby flat";
    CornerSofa "Corner sofa" Living [2.7, 1.7, 0.8], AtWall, Linen "couch seat lobby flat";
    Armchair "Armchair" Living [0.85, 0.85, 0.8], Free, Leather "seat lobby hotel flat";
    Chair "Chair" Living [0.45, 0.5, 0.86], Free, Oak "seat restaurant flat";
    BarStool "Bar stool" Living [0.4, 0.4, 0.76], Free, Leather "seat";
    Ottoman "Ottoman" Living [0.6, 0.6, 0.42], Free, Leather "pouffe footstool seat lobby";
    CoffeeTable "Coffee table" Living [1.1, 0.6, 0.42], Free, Walnut "lobby flat";
    SideTable "Side table" Living [0.5, 0.5, 0.55], Free, Marble "round lobby hotel";
    DiningTable "Dining table" Living [1.8, 1.7, 0.86], Free, Oak "chairs restaurant flat";
    CafeTable "Round table" Living [1.8, 1.8, 0.86], Free, Marble "chairs cafe restaurant";
    Sideboard "Sideboard" Living [1.6, 0.45, 0.75], AtWall, Walnut "cabinet storage flat";
    Television "Television" Living [1.25, 0.06, 0.72], OnWall(1.05), DarkMetal "tv hotel flat";
    Rug "Rug" Living [3.0, 2.0, 0.03], Passable, RedCarpet "carpet mat lobby";
    Painting "Painting" Living [1.2, 0.05, 0.8], OnWall(1.35), BluePaint "picture art hotel lobby";
    Curtains "Curtains" Living [3.0, 0.16, 2.6], OnWall(0.03), Linen "drapes window hotel flat";
    KitchenCounter "Kitchen counter" Kitchen [1.8, 0.62, 0.9], AtWall, WhiteEnamel "worktop cupboards flat";
    KitchenSink "Kitchen sink" Kitchen [1.2, 0.62, 1.18], AtWall, WhiteEnamel "tap flat";
    Cooker "Cooker" Kitchen [0.6, 0.62, 0.92], AtWall, Steel "stove oven hob flat";
    Fridge "Fridge" Kitchen [0.6, 0.65, 1.85], AtWall, Steel "refrigerator freezer flat";
    WallCupboards "Wall cupboards" Kitchen [1.8, 0.3, 0.7], OnWall(1.45), WhiteEnamel "cabinets storage flat";
    WashingMachine "Washing machine" Kitchen [0.6, 0.6, 0.85], AtWall, WhiteEnamel "laundry flat";
    Toilet "Toilet" Washroom [0.4, 0.68, 0.8], AtWall, WhiteEnamel "wc bathroom";
    Urinal "Urinal" Washroom [0.36, 0.34, 0.7], OnWall(0.5), WhiteEnamel "wc";
    Basin "Basin" Washroom [0.56, 0.45, 1.0], AtWall, WhiteEnamel "sink bathroom";
    Vanity "Vanity unit" Washroom [1.0, 0.52, 1.9], AtWall, Walnut "basins sink mirror bathroom hotel";
    Bath "Bath" Washroom [1.7, 0.75, 0.7], AtWall, WhiteEnamel "tub bathroom hotel";
    Shower "Shower" Washroom [0.9, 0.9, 2.1], AtWall, WhiteEnamel "bathroom hotel";
    Cubicles "Toilet cubicles" Washroom [2.7, 1.5, 2.0], AtWall, SagePaint "wc stalls";
    Mirror "Mirror" Washroom [0.7, 0.04, 1.0], OnWall(1.0), Brass "bathroom hotel";
    HandDryer "Hand dryer" Washroom [0.28, 0.18, 0.32], OnWall(1.1), Steel "";
    TowelRail "Towel rail" Washroom [0.6, 0.12, 0.9], OnWall(0.6), Chrome "bathroom hotel";
    ReceptionDesk "Reception desk" Lobby [4.0, 0.95, 1.12], Free, Marble "counter concierge hotel office";
    BarCounter "Bar" Lobby [4.0, 1.3, 1.1], Free, Walnut "counter stools restaurant hotel";
    Turnstiles "Turnstiles" Lobby [3.2, 1.4, 1.0], Passable, Steel "speed gates security office";
    LobbyBench "Bench" Lobby [1.8, 0.55, 0.46], AtWall, Leather "seat";
    PottedPlant "Potted plant" Lobby [0.8, 0.8, 1.7], Post, WhiteEnamel "office flat";
    Planter "Planter" Lobby [2.0, 0.6, 1.0], Free, Travertine "plants street";
    LuggageCart "Luggage cart" Lobby [1.1, 0.62, 1.85], Free, Brass "trolley hotel";
    Piano "Grand piano" Lobby [1.5, 2.4, 1.0], Free, Granite "hotel";
    Fountain "Fountain" Lobby [3.6, 3.6, 1.7], Free, Travertine "pool water street";
    Mailboxes "Mailboxes" Lobby [1.5, 0.28, 0.9], OnWall(0.8), Brass "post flat";
    VendingMachine "Vending machine" Lobby [0.9, 0.8, 1.85], AtWall, RedEnamel "drinks office";
    Directory "Directory" Lobby [0.7, 0.3, 1.9], Free, DarkMetal "sign totem office";
    CeilingPanel "Light panel" Lighting [1.2, 0.6, 0.04], Ceiling, WhiteEnamel "lamp ceiling office";
    Downlight "Ceiling light" Lighting [0.4, 0.4, 0.08], Ceiling, Brass "lamp downlight hotel flat";
    Pendant "Pendant lamp" Lighting [0.5, 0.5, 0.9], Ceiling, Brass "ceiling restaurant";
    Chandelier "Chandelier" Lighting [1.8, 1.8, 1.3], Ceiling, Brass "lamp ceiling lobby hotel";
    WallLamp "Wall lamp" Lighting [0.16, 0.14, 0.34], OnWall(1.7), Brass "sconce hotel";
    FloorLamp "Floor lamp" Lighting [0.42, 0.42, 1.6], Post, Brass "lobby hotel flat";
    TableLamp "Table lamp" Lighting [0.28, 0.28, 0.48], OnTop, Brass "bedside hotel flat";
    Tree "Tree" Street [4.6, 4.6, 7.0], Post, Foliage "plant";
    Conifer "Conifer" Street [2.8, 2.8, 7.5], Post, Foliage "tree pine plant";
    Hedge "Hedge" Street [3.0, 0.7, 1.0], Free, Foliage "plant shrub";
    StreetLamp "Street lamp" Street [0.5, 0.5, 4.5], Post, DarkMetal "light";
    ParkBench "Park bench" Street [1.8, 0.6, 0.82], Free, Timber "seat";
    Bollard "Bollard" Street [0.18, 0.18, 0.9], Free, Steel "post";
    LitterBin "Litter bin" Street [0.45, 0.45, 0.85], Free, DarkMetal "trash can";
    BicycleRack "Bicycle rack" Street [2.4, 0.75, 0.8], Free, Steel "bike stands";
    MotorCar "Motor car" Street [1.8, 4.4, 1.45], Free, RedEnamel "automobile vehicle parking";
    BusShelter "Bus shelter" Street [4.0, 1.5, 2.5], Passable, DarkMetal "stop";
    Parasol "Parasol" Street [2.8, 2.8, 2.6], Post, Linen "umbrella terrace cafe";
}

impl FurnitureKind {
    pub(crate) const TABLE_HEIGHT: Metres = Metres(0.74);

    /// Whether each word of a search begins a word of its name, its heading or its other names.
    pub fn matches(self, search: &str) -> bool {
        let own = format!("{self} {} {}", self.family(), self.other_words()).to_lowercase();
        let is_found = |word: &str| own.split(' ').any(|own| own.starts_with(word));
        search.to_lowercase().split_whitespace().all(|word| is_found(word.strip_suffix('s').unwrap_or(word)))
    }

    /// The height of the top that things stand on, if chairs or screens rise above it.
    pub(crate) fn table_height(self) -> Option<Metres> {
        use FurnitureKind::{CafeTable, DiningTable, MeetingTable, Workstations, WritingDesk};
        matches!(self, Workstations | MeetingTable | DiningTable | CafeTable | WritingDesk)
            .then_some(Self::TABLE_HEIGHT)
    }

    pub(crate) fn backs_onto_walls(self) -> bool {
        matches!(self.mount(), Mount::AtWall | Mount::OnWall(_))
    }
}
