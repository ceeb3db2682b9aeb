//! Finishes for a model's surface styles.

use std::collections::HashMap;

use hoistway_sim::building::{Finish, Material, MaterialId, Stock, Table};

use super::products::{Contents, Kind, Product};
use super::step::EntityId;

pub(super) struct Palette<'a> {
    contents: &'a Contents,
    pub materials: Table<MaterialId, Material>,
    known: HashMap<(EntityId, bool), Finish>,
}

impl<'a> Palette<'a> {
    pub fn new(contents: &'a Contents, materials: Table<MaterialId, Material>) -> Self {
        Self { contents, materials, known: HashMap::new() }
    }

    /// The finish of most of a product's surface.
    pub fn main_finish(&mut self, product: &Product) -> Finish {
        let mut areas = std::collections::BTreeMap::<_, f64>::new();
        product.mesh.facets.iter().for_each(|facet| *areas.entry(facet.style).or_default() += facet.area());
        let style =
            areas.into_iter().max_by(|one, other| one.1.total_cmp(&other.1)).and_then(|(style, _)| style);
        self.finish(style, product.kind, false)
    }

    /// Free faces need to be two-sided, since exporters do not all wind them one way.
    pub fn finish(&mut self, style: Option<EntityId>, kind: Kind, two_sided: bool) -> Finish {
        let Some((id, style)) = style.and_then(|id| Some((id, self.contents.styles.get(&id)?))) else {
            return match kind {
                Kind::Wall | Kind::Covering | Kind::Other => Stock::Plaster,
                Kind::Door => Stock::Timber,
                Kind::Window => Stock::Glass,
                Kind::Railing | Kind::Elevator | Kind::Conveyor => Stock::Steel,
                Kind::Terrain => Stock::Grass,
                Kind::Slab | Kind::Roof | Kind::Column | Kind::Stair | Kind::Ramp | Kind::Space => {
                    Stock::Concrete
                }
            }
            .into();
        };
        *self.known.entry((id, two_sided)).or_insert_with(|| {
            if let Some(&stock) = Stock::ALL.iter().find(|stock| stock.label() == style.name) {
                return stock.into();
            }
            let (red, green, blue) = style.colour;
            let by_colour = || format!("Colour {red}, {green}, {blue}");
            let mut material =
                Material::new(if style.name.is_empty() { by_colour() } else { style.name.clone() });
            (material.colour, material.opacity) = (style.colour, style.opacity);
            material.two_sided = two_sided && style.opacity == 1.0;
            let same = self.materials.iter().find(|(_, other)| **other == material).map(|(id, _)| id);
            Finish::Material(same.unwrap_or_else(|| self.materials.add(material)))
        })
    }
}
