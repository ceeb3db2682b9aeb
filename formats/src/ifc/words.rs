//! What the names in a model hint at, in the languages that models commonly come in.

use hoistway_sim::building::Use;

/// What a room seems to be for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Work,
    Bedroom,
    /// Nobody belongs here, though people may come.
    Unoccupied(Use),
}

/// The first row with a match decides. A word of under five letters must stand alone, and `_` marks a longer
/// one that must too.
const PURPOSES: &[(Purpose, &str)] = &[
    (
        Purpose::Bedroom,
        "bedroom bed schlaf kinderzimmer slaap chambre dormitorio soverom sovrum 寝室 卧室 спальня",
    ),
    (
        Purpose::Unoccupied(Use::Other),
        "corridor hallway flur gang couloir pasillo circulat passage stair trepp trap escalier escalera \
         wc rr toilet restroom washroom lavatory bath bad badkamer badezimmer shower dusche sanit \
         stor storage store_ storeroom lager abstell archiv berging closet files jan janitor putz recyc \
         shaft schacht riser void attic dachboden meeting conferen konferenz besprech seminar vergader \
         réunion veranstaltung lounge break kitchen küche keuken cuisine pantry utility laundry \
         elevator elev lift aufzug ascenseur ascensor balcony balkon terrace terrasse 廊下 階段 走廊 коридор",
    ),
    (
        Purpose::Unoccupied(Use::Lobby),
        "lobby foyer entry entrance entree vest vestibule eingang reception empfang hal hall",
    ),
    (
        Purpose::Unoccupied(Use::Plant),
        "plant mech elec electrical server boiler technik tech heiz rlt nshv bmz anschluss versorgung \
         machine equip ups tele lan meterkast",
    ),
    (Purpose::Unoccupied(Use::Parking), "parking garage parkeer stellplatz"),
    (Purpose::Unoccupied(Use::Restaurant), "restaurant cafe café cafeteria canteen kantine mensa"),
    (Purpose::Unoccupied(Use::Retail), "retail shop laden winkel"),
    (Purpose::Unoccupied(Use::Residential), "living dining wohn woon séjour salon"),
    (Purpose::Unoccupied(Use::Roof), "roof dach dak toit"),
    (
        Purpose::Work,
        "office off büro buero bureau kantoor oficina ufficio kontor work labor lab studio 事務 办公 офис",
    ),
];

const ELEVATOR: &str = "elevator elev ev lift lifts_ liftwand liftschacht liftshaft liftkern hoistway aufzug fahrstuhl \
    ascenseur ascensor elevador hiss hissi_ heis winda_ výtah лифт 电梯 エレベータ 승강기";
/// What is named after an elevator without being its shaft.
const BESIDE_ELEVATOR: &str =
    "lobby hall hal foyer vorraum vorplatz palier landing machine maschine motor eq equip control";

pub(super) fn purpose(name: &str) -> Option<Purpose> {
    let name = name.to_lowercase();
    PURPOSES.iter().find(|(_, words)| has_any(&name, words)).map(|(purpose, _)| *purpose)
}

pub(super) fn means_elevator(name: &str) -> bool {
    let name = name.to_lowercase();
    has_any(&name, ELEVATOR) && !has_any(&name, BESIDE_ELEVATOR)
}

fn has_any(name: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| match word.strip_suffix('_') {
        None if word.len() >= 5 => name.contains(word),
        whole => name.split(|letter: char| !letter.is_alphabetic()).any(|it| it == whole.unwrap_or(word)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shaft_is_told_from_the_rooms_that_are_named_after_it() {
        assert!(["Aufzug West", "124 ELEV", "Lift 2", "liftwand"].into_iter().all(means_elevator));
        assert!(
            !["ELEV EQ RM", "Lift lobby", "Schacht", "Forklift bay", "Level 1"]
                .into_iter()
                .any(means_elevator)
        );
    }
}
