//! The materials that every building has.

use crate::building::material::{Colour, Shine};

choice! {
    /// A heading that stock materials are listed under.
    #[non_exhaustive]
    pub enum StockFamily {
        Walls = "Paint and ceilings",
        Stone = "Stone and brick",
        Wood = "Wood",
        Floors = "Flooring",
        Metal = "Metal",
        Glass = "Glass and light",
        Furnishing = "Furnishing",
        Outdoors = "Outdoors",
    }
}

macro_rules! stock {
    ($($name:ident $label:literal $family:ident $colour:expr, $gloss:literal $metal:literal;)*) => {
        choice! {
            /// A material that every building has.
            #[non_exhaustive]
            pub enum Stock {
                $($name = $label,)*
            }
        }

        impl Stock {
            /// The heading that it is listed under.
            pub fn family(self) -> StockFamily {
                match self {
                    $(Self::$name => StockFamily::$family,)*
                }
            }

            /// Its colour, seen from afar.
            pub fn colour(self) -> Colour {
                match self {
                    $(Self::$name => $colour,)*
                }
            }

            /// How it reflects and gives light.
            pub fn shine(self) -> Shine {
                let (gloss, metal) = match self {
                    $(Self::$name => ($gloss, $metal),)*
                };
                Shine { gloss, metal, glow: f64::from(self == Self::Lamp) }
            }
        }
    };
}

// Name, label, family, colour, gloss and metal. New ones go at the end, since the order is public.
stock! {
    Plaster "Plaster" Walls (236, 233, 226), 0.0 0.0;
    Concrete "Concrete" Stone (186, 185, 180), 0.0 0.0;
    Stone "Stone" Stone (216, 205, 184), 0.55 0.0;
    Brick "Brick" Stone (168, 94, 72), 0.0 0.0;
    Timber "Timber" Wood (176, 131, 84), 0.4 0.0;
    Carpet "Carpet" Floors (128, 139, 153), 0.0 0.0;
    Tile "Tile" Floors (222, 221, 215), 0.7 0.0;
    Steel "Steel" Metal (174, 181, 189), 0.62 1.0;
    DarkMetal "Dark metal" Metal (62, 67, 75), 0.45 0.5;
    Brass "Brass" Metal (197, 162, 88), 0.78 1.0;
    Glass "Glass" Glass (140, 186, 210), 1.0 0.0;
    Grass "Grass" Outdoors (128, 158, 100), 0.0 0.0;
    Paving "Paving" Outdoors (164, 163, 160), 0.0 0.0;
    SagePaint "Sage paint" Walls (172, 186, 162), 0.0 0.0;
    BluePaint "Blue paint" Walls (104, 132, 160), 0.0 0.0;
    ClayPaint "Clay paint" Walls (200, 140, 112), 0.0 0.0;
    CharcoalPaint "Charcoal paint" Walls (66, 68, 72), 0.0 0.0;
    Wallpaper "Wallpaper" Walls (218, 204, 178), 0.0 0.0;
    CeilingTile "Ceiling tile" Walls (232, 232, 228), 0.0 0.0;
    Marble "Marble" Stone (232, 229, 224), 0.9 0.0;
    GreenMarble "Green marble" Stone (50, 84, 72), 0.9 0.0;
    Granite "Granite" Stone (44, 44, 48), 0.9 0.0;
    Travertine "Travertine" Stone (212, 194, 164), 0.5 0.0;
    Slate "Slate" Stone (84, 90, 96), 0.3 0.0;
    BuffBrick "Buff brick" Stone (206, 182, 138), 0.0 0.0;
    Oak "Oak" Wood (202, 166, 118), 0.4 0.0;
    Walnut "Walnut" Wood (102, 70, 48), 0.6 0.0;
    Mahogany "Mahogany" Wood (112, 50, 34), 0.75 0.0;
    Parquet "Parquet" Wood (170, 122, 76), 0.65 0.0;
    Slats "Timber slats" Wood (142, 104, 68), 0.0 0.0;
    Terrazzo "Terrazzo" Floors (212, 206, 196), 0.8 0.0;
    ChequerTile "Chequered tile" Floors (136, 135, 134), 0.85 0.0;
    Mosaic "Mosaic" Floors (104, 164, 178), 0.75 0.0;
    Rubber "Rubber" Floors (58, 60, 64), 0.3 0.0;
    RedCarpet "Red carpet" Floors (136, 36, 44), 0.0 0.0;
    BeigeCarpet "Beige carpet" Floors (190, 176, 154), 0.0 0.0;
    HotelCarpet "Patterned carpet" Floors (64, 74, 100), 0.0 0.0;
    Chrome "Chrome" Metal (214, 218, 224), 0.92 1.0;
    Bronze "Bronze" Metal (138, 102, 68), 0.68 1.0;
    Copper "Copper" Metal (204, 128, 92), 0.75 1.0;
    TreadPlate "Tread plate" Metal (164, 168, 174), 0.5 1.0;
    Lattice "Lattice" Metal (150, 126, 74), 0.6 1.0;
    Mirror "Mirror" Glass (234, 240, 240), 1.0 1.0;
    FrostedGlass "Frosted glass" Glass (222, 234, 236), 0.55 0.0;
    TintedGlass "Tinted glass" Glass (44, 66, 78), 1.0 0.0;
    Lamp "Lamp" Glass (255, 240, 214), 0.0 0.0;
    WhiteEnamel "White enamel" Furnishing (242, 242, 238), 0.8 0.0;
    RedEnamel "Red enamel" Furnishing (170, 42, 38), 0.8 0.0;
    GreenEnamel "Green enamel" Furnishing (44, 96, 74), 0.8 0.0;
    Leather "Leather" Furnishing (122, 72, 44), 0.4 0.0;
    Linen "Linen" Furnishing (226, 220, 206), 0.0 0.0;
    BlueFabric "Blue fabric" Furnishing (70, 96, 128), 0.0 0.0;
    Asphalt "Asphalt" Outdoors (76, 77, 80), 0.0 0.0;
    Gravel "Gravel" Outdoors (172, 164, 150), 0.0 0.0;
    Foliage "Foliage" Outdoors (72, 116, 62), 0.0 0.0;
    Water "Water" Outdoors (58, 130, 156), 1.0 0.0;
}

impl Stock {
    /// From 0, invisible, to 1.
    pub fn opacity(self) -> f64 {
        match self {
            Self::Glass => 0.35,
            Self::TintedGlass => 0.6,
            Self::FrostedGlass | Self::Water => 0.78,
            _ => 1.0,
        }
    }
}
