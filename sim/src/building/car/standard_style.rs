//! The cab styles that come with Hoistway.

use glam::{DVec2, dvec2};

use crate::building::{
    ButtonShape, CabAnchor, CabFinishes, CabLighting, CabPart, CabStyle, Colour, DisplayKind, DoorStyle,
    Duty, Face, Faces, Fixture, FixtureDesign, Handrail, Level, Role, Shape, Slab, Stock, Use, rectangle,
};
use crate::units::{Degrees, Metres};

choice! {
    /// A cab style that every building can have.
    #[non_exhaustive]
    pub enum StandardStyle {
        BrushedSteel = "Brushed steel",
        LightOak = "Light oak",
        WalnutAndBrass = "Walnut and brass",
        Cage = "1920s cage",
        Seventies = "1970s laminate",
        Panoramic = "Panoramic glass",
        Goods = "Goods",
        Firefighting = "Firefighting",
    }
}

impl StandardStyle {
    /// The one that a new car gets, for its duty and its building's use.
    pub(crate) fn suiting(duty: Duty, building: Use) -> Self {
        match (duty, building) {
            (Duty::Goods, _) => Self::Goods,
            (Duty::Fire, _) => Self::Firefighting,
            (Duty::Passenger, Use::Hotel | Use::Restaurant) => Self::WalnutAndBrass,
            (Duty::Passenger, Use::Residential) => Self::LightOak,
            (Duty::Passenger, Use::Retail) => Self::Panoramic,
            (Duty::Passenger, _) => Self::BrushedSteel,
        }
    }

    /// The style itself. A building stores its own copy, so this may change from release to release.
    pub fn style(self) -> CabStyle {
        use Stock::*;
        let plain = |[walls, floor, ceiling, outside, doors]: [Stock; 5], trim: Stock| {
            let [walls, floor, ceiling, outside, doors] =
                [walls, floor, ceiling, outside, doors].map(Into::into);
            let finishes = CabFinishes { walls, floor, ceiling, outside, doors };
            CabStyle { finishes, trim: trim.into(), ..CabStyle::new(self.label().into()) }
        };
        let design = |shape, display, [plate, cap, light]: [Colour; 3]| FixtureDesign {
            shape,
            plate,
            cap,
            light,
            display,
        };
        let (steel, brass, black) = ((176, 182, 189), (186, 150, 78), (26, 28, 32));
        match self {
            Self::BrushedSteel => CabStyle {
                panel_width: Some(Metres(0.5)),
                joint_width: Metres(0.008),
                mirror: true,
                floor_border: Some(Granite.into()),
                fixtures: design(
                    ButtonShape::Round,
                    DisplayKind::DotMatrix,
                    [black, (206, 210, 216), (70, 170, 255)],
                ),
                ..plain([Steel, Terrazzo, WhiteEnamel, Steel, Steel], DarkMetal)
            },
            Self::LightOak => CabStyle {
                panel_width: Some(Metres(0.45)),
                joint_width: Metres(0.012),
                mirror: true,
                lighting: CabLighting::Cove,
                fixtures: design(
                    ButtonShape::Square,
                    DisplayKind::Screen,
                    [steel, (228, 230, 232), (40, 190, 140)],
                ),
                ..plain([Oak, Slate, WhiteEnamel, Steel, Steel], Steel)
            },
            Self::WalnutAndBrass => CabStyle {
                panel_width: Some(Metres(0.6)),
                joint_width: Metres(0.025),
                dado: Some(GreenMarble.into()),
                mirror: true,
                lighting: CabLighting::Cove,
                floor_border: Some(GreenMarble.into()),
                fixtures: design(ButtonShape::Octagonal, DisplayKind::Plain, [brass, black, (255, 214, 130)]),
                ..plain([Walnut, Marble, Walnut, Steel, Bronze], Brass)
            },
            Self::Cage => CabStyle {
                panel_width: Some(Metres(0.7)),
                joint_width: Metres(0.04),
                dado: Some(Mahogany.into()),
                lighting: CabLighting::Bowl,
                floor_border: Some(Mahogany.into()),
                fixtures: design(
                    ButtonShape::Round,
                    DisplayKind::Dial,
                    [brass, (240, 230, 204), (255, 196, 96)],
                ),
                door: Some(DoorStyle::GateToLeft),
                parts: bench(),
                ..plain([Lattice, ChequerTile, Mahogany, Lattice, Lattice], Brass)
            },
            Self::Seventies => CabStyle {
                panel_width: Some(Metres(0.55)),
                joint_width: Metres(0.03),
                skirting: Metres(0.15),
                handrail: Handrail::Flat,
                lighting: CabLighting::Luminous,
                travel_arrows: true,
                fixtures: design(
                    ButtonShape::Square,
                    DisplayKind::Segments,
                    [black, (232, 228, 214), (255, 84, 48)],
                ),
                ..plain([RedEnamel, BeigeCarpet, WhiteEnamel, Steel, Steel], Steel)
            },
            Self::Panoramic => CabStyle {
                panel_width: Some(Metres(1.1)),
                joint_width: Metres(0.035),
                skirting: Metres(0.18),
                floor_border: Some(Steel.into()),
                fixtures: design(
                    ButtonShape::Round,
                    DisplayKind::Screen,
                    [black, (58, 62, 70), (120, 200, 255)],
                ),
                ..plain([Glass, Granite, WhiteEnamel, Glass, Glass], Chrome)
            },
            Self::Goods => CabStyle {
                panel_width: Some(Metres(0.4)),
                joint_width: Metres(0.012),
                dado: Some(TreadPlate.into()),
                handrail: Handrail::Bumpers,
                lighting: CabLighting::Battens,
                fixtures: design(
                    ButtonShape::Round,
                    DisplayKind::Segments,
                    [(214, 172, 40), black, (96, 255, 120)],
                ),
                parts: vec![notice("Spread the load")],
                ..plain([GreenEnamel, TreadPlate, WhiteEnamel, DarkMetal, GreenEnamel], DarkMetal)
            },
            Self::Firefighting => CabStyle {
                panel_width: Some(Metres(0.35)),
                joint_width: Metres(0.008),
                dado: Some(TreadPlate.into()),
                lighting: CabLighting::Battens,
                fixtures: design(ButtonShape::Square, DisplayKind::DotMatrix, [steel, black, (255, 70, 56)]),
                parts: vec![notice("Firefighting car")],
                ..plain([Steel, Rubber, WhiteEnamel, Steel, Steel], RedEnamel)
            },
        }
    }
}

fn on_back_wall(name: &str, shape: Shape) -> CabPart {
    CabPart { name: name.into(), anchor: CabAnchor::Back, ..CabPart::new(shape) }
}

fn bench() -> Vec<CabPart> {
    let block = |half_width: f64, depth: f64, top: f64, thickness, faces| {
        let outline = rectangle(dvec2(-half_width, -depth), dvec2(half_width, 0.0));
        Shape::Slab(Slab {
            top: Level::Floor(Metres(top)),
            thickness: Metres(thickness),
            faces,
            ..Slab::new(outline)
        })
    };
    vec![
        on_back_wall("Bench", block(0.4, 0.22, 0.4, 0.4, Faces::all(Stock::Mahogany))),
        on_back_wall(
            "Cushion",
            block(0.43, 0.27, 0.47, 0.07, Faces::all(Stock::Leather).with(Face::Bottom, Stock::Mahogany)),
        ),
    ]
}

fn notice(words: &str) -> CabPart {
    let (at, level) = (DVec2::Y * -0.012, Level::Floor(Metres(1.7)));
    on_back_wall(
        "Notice",
        Shape::Fixture(Fixture::new(Role::Sign(words.into()), at, level, Degrees(-90.0), dvec2(0.5, 0.12))),
    )
}
