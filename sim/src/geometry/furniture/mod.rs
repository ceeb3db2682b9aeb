//! The shapes of the catalogue's pieces.
//!
//! Each is a function that lists solids for a width `w`, a depth `d` and a height `h`. X runs from its left
//! to its right and Y from its front to its back, both from 0. So a wider sofa gains seats, and keeps its arms.

mod beds;
mod decor;
mod equipment;
mod forms;
mod lamps;
mod seats;
mod solids;
mod storage;
mod street;
mod tables;
mod washroom;

use glam::{DVec2, DVec3};

use super::builder::MeshBuilder;
use super::mesh::Mesh;
use super::polygon::Region;
use super::symbol::Symbol;
use crate::building::{Finish, Furniture, FurnitureKind, Look, Stock};
use solids::Solids;

/// Lists the solids of a piece, given its size and the finish of its main parts.
type Design = fn(&mut Solids, [f64; 3], Finish);

/// Below this share of its usual size a piece is shrunk whole, since its parts would no longer fit.
const LEAST_SHARE: f64 = 0.8;

pub(super) fn mesh(mut builder: MeshBuilder, furniture: &Furniture, bottom: f64) -> Mesh {
    let (size, frame) = (furniture.size(), furniture.frame());
    let designed = size.max(furniture.kind.size() * LEAST_SHARE);
    let mut solids = Solids::default();
    design(furniture.kind)(&mut solids, designed.into(), furniture.finish());
    let hand = DVec3::new(if furniture.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
    let middle = DVec3::new(0.5, 0.5, 0.0);
    solids.map(|at| {
        ((at / designed).clamp(DVec3::ZERO, DVec3::ONE) - middle) * size * hand + DVec3::Z * bottom
    });

    let mut solids = solids.0;
    solids.retain(|solid| (solid.high - solid.low).min_element() > 1e-5);
    // The builder joins only the surfaces that come close together.
    solids.sort_by_key(|solid| solid.finish.look());
    solids.iter().for_each(|solid| forms::mesh(&mut builder, solid, frame));

    solids
        .retain(|solid| solid.finish.look() != Look::Stock(Stock::Glass) || solid.high.z - solid.low.z > 0.1);
    solids.sort_by(|one, other| other.high.z.total_cmp(&one.high.z));
    let in_plan = |outline: Vec<DVec2>| vec![Region::of(&outline).map(|at| frame.to_world(at))];
    let symbol = Symbol::of(solids.iter().map(forms::outline).map(in_plan));
    Mesh { symbol: Some(Box::new(symbol)), ..builder.finish() }
}

fn design(kind: FurnitureKind) -> Design {
    use FurnitureKind as Kind;
    match kind {
        Kind::Desk => tables::desk,
        Kind::CornerDesk => tables::corner_desk,
        Kind::Workstations => tables::workstations,
        Kind::OfficeChair => seats::office_chair,
        Kind::MeetingTable => tables::meeting_table,
        Kind::FilingCabinet | Kind::BedsideTable | Kind::ChestOfDrawers => storage::drawers,
        Kind::Bookcase => storage::bookcase,
        Kind::Lockers => storage::lockers,
        Kind::Printer => equipment::printer,
        Kind::WaterCooler => equipment::water_cooler,
        Kind::Whiteboard => decor::whiteboard,
        Kind::Screen => decor::screen,
        Kind::Computer => equipment::computer,
        Kind::SingleBed | Kind::DoubleBed => beds::bed,
        Kind::KingBed => beds::king_bed,
        Kind::BunkBed => beds::bunk_bed,
        Kind::Wardrobe | Kind::WallCupboards => storage::cupboards,
        Kind::LuggageRack => storage::luggage_rack,
        Kind::WritingDesk => tables::writing_desk,
        Kind::Minibar => storage::minibar,
        Kind::Sofa | Kind::Armchair => seats::sofa,
        Kind::CornerSofa => seats::corner_sofa,
        Kind::Chair => seats::chair,
        Kind::BarStool => seats::stool,
        Kind::Ottoman => seats::ottoman,
        Kind::CoffeeTable => tables::coffee_table,
        Kind::SideTable => tables::pedestal_table,
        Kind::DiningTable => tables::dining_table,
        Kind::CafeTable => tables::round_table,
        Kind::Sideboard => storage::sideboard,
        Kind::Television => equipment::television,
        Kind::Rug => decor::rug,
        Kind::Painting => decor::painting,
        Kind::Curtains => decor::curtains,
        Kind::KitchenCounter => storage::counter,
        Kind::KitchenSink => equipment::sink,
        Kind::Cooker => equipment::cooker,
        Kind::Fridge => equipment::fridge,
        Kind::WashingMachine => equipment::washing_machine,
        Kind::Toilet => washroom::toilet,
        Kind::Urinal => washroom::urinal,
        Kind::Basin => washroom::basin,
        Kind::Vanity => washroom::vanity,
        Kind::Bath => washroom::bath,
        Kind::Shower => washroom::shower,
        Kind::Cubicles => washroom::cubicles,
        Kind::Mirror => decor::mirror,
        Kind::HandDryer => washroom::hand_dryer,
        Kind::TowelRail => washroom::towel_rail,
        Kind::ReceptionDesk => tables::reception_desk,
        Kind::BarCounter => tables::bar,
        Kind::Turnstiles => equipment::turnstiles,
        Kind::LobbyBench => seats::bench,
        Kind::PottedPlant => decor::potted_plant,
        Kind::Planter => decor::planter,
        Kind::LuggageCart => equipment::luggage_cart,
        Kind::Piano => decor::piano,
        Kind::Fountain => decor::fountain,
        Kind::Mailboxes => storage::mailboxes,
        Kind::VendingMachine => equipment::vending_machine,
        Kind::Directory => equipment::directory,
        Kind::CeilingPanel => lamps::panel,
        Kind::Downlight => lamps::ceiling_light,
        Kind::Pendant => lamps::pendant,
        Kind::Chandelier => lamps::chandelier,
        Kind::WallLamp => lamps::wall_lamp,
        Kind::FloorLamp | Kind::TableLamp => lamps::standing_lamp,
        Kind::Tree => street::tree,
        Kind::Conifer => street::conifer,
        Kind::Hedge => street::hedge,
        Kind::StreetLamp => lamps::street_lamp,
        Kind::ParkBench => seats::park_bench,
        Kind::Bollard => street::bollard,
        Kind::LitterBin => street::litter_bin,
        Kind::BicycleRack => street::bicycle_rack,
        Kind::MotorCar => street::motor_car,
        Kind::BusShelter => street::bus_shelter,
        Kind::Parasol => street::parasol,
    }
}
