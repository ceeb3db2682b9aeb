//! What a file says about its products through relationships, gathered in one pass.

use std::collections::HashMap;

use hoistway_sim::building::Colour;

use super::step::{Entity, EntityId, StepFile, Value};

/// An `IfcSurfaceStyle`.
#[derive(Clone, Debug)]
pub(super) struct Style {
    pub name: String,
    pub colour: Colour,
    pub opacity: f64,
}

/// The single values of a product's property sets, by name.
#[derive(Clone, Debug, Default)]
pub(super) struct Properties(HashMap<String, String>);

impl Properties {
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        self.text(name)?.parse().ok().filter(|number| (0.0..1e6).contains(number))
    }

    pub fn is_true(&self, name: &str) -> bool {
        self.text(name) == Some("T")
    }

    /// The one of some choices whose label a property holds.
    pub fn choice<T: Copy + ToString>(&self, name: &str, choices: &[T]) -> Option<T> {
        let label = self.text(name)?;
        choices.iter().copied().find(|choice| choice.to_string() == label)
    }
}

#[derive(Default)]
pub(super) struct Relations<'a> {
    /// The project, then its sites and buildings.
    pub roots: Vec<Value<'a>>,
    pub storeys: Vec<Entity<'a>>,
    /// Whatever has a place for a shape.
    pub products: Vec<Entity<'a>>,
    pub voids: HashMap<EntityId, Vec<Value<'a>>>,
    /// What fills each opening.
    pub fillings: HashMap<EntityId, EntityId>,
    pub parts: HashMap<EntityId, Vec<Value<'a>>>,
    pub wholes: HashMap<EntityId, Value<'a>>,
    pub types: HashMap<EntityId, Value<'a>>,
    pub groups: HashMap<EntityId, EntityId>,
    pub styles: HashMap<EntityId, Style>,
    /// The style of each representation item that has one.
    pub item_styles: HashMap<EntityId, EntityId>,
    material_styles: HashMap<EntityId, EntityId>,
    materials: HashMap<EntityId, Value<'a>>,
    property_sets: HashMap<EntityId, Vec<Value<'a>>>,
}

impl<'a> Relations<'a> {
    pub fn of(file: &'a StepFile) -> Self {
        let mut found = Self::default();
        for entity in file.entities() {
            found.add(entity);
        }
        found.roots.sort_by_key(|root| ["PROJECT", "SITE"].map(|class| root.class() != class));
        found
    }

    fn add(&mut self, entity: Entity<'a>) {
        let value = entity.value;
        let each_with = |list: usize, other: usize| {
            let other = value.at(other);
            value.at(list).items().filter_map(Value::id).map(move |id| (id, other))
        };
        match value.class() {
            "CARTESIANPOINT"
            | "DIRECTION"
            | "PROPERTYSINGLEVALUE"
            | "POLYLOOP"
            | "FACE"
            | "FACEOUTERBOUND" => {}
            "PROJECT" | "BUILDING" => self.roots.push(value),
            "SITE" => {
                self.roots.push(value);
                self.products.push(entity);
            }
            "BUILDINGSTOREY" => self.storeys.push(entity),
            "RELVOIDSELEMENT" => value
                .at(4)
                .id()
                .into_iter()
                .for_each(|host| self.voids.entry(host).or_default().push(value.at(5))),
            "RELFILLSELEMENT" => self.fillings.extend(value.at(4).id().zip(value.at(5).id())),
            "RELAGGREGATES" => {
                self.wholes.extend(each_with(5, 4));
                if let Some(whole) = value.at(4).id() {
                    self.parts.entry(whole).or_default().extend(value.at(5).items());
                }
            }
            "RELDEFINESBYTYPE" => self.types.extend(each_with(4, 5)),
            "RELASSOCIATESMATERIAL" => self.materials.extend(each_with(4, 5)),
            "RELASSIGNSTOGROUP" => {
                self.groups.extend(each_with(4, 6).filter_map(|(id, group)| Some((id, group.id()?))))
            }
            "RELDEFINESBYPROPERTIES" => {
                each_with(4, 5).for_each(|(id, set)| self.property_sets.entry(id).or_default().push(set))
            }
            "STYLEDITEM" => self.item_styles.extend(value.at(0).id().zip(surface_style(value))),
            "MATERIALDEFINITIONREPRESENTATION" => {
                let style = value.at(2).items().flat_map(|it| it.at(3).items()).find_map(surface_style);
                self.material_styles.extend(value.at(3).id().zip(style));
            }
            "SURFACESTYLE" => self.styles.extend(style(value).map(|style| (entity.id, style))),
            // Nothing here knows the schema, so a product is known by its attributes.
            _ if value.at(6).class() == "PRODUCTDEFINITIONSHAPE"
                || value.at(5).class() == "LOCALPLACEMENT" =>
            {
                self.products.push(entity)
            }
            _ => {}
        }
    }

    /// Those of the standard sets and of our own, with a product's overriding its type's.
    pub fn properties(&self, id: EntityId) -> Properties {
        let of_type = self.types.get(&id).into_iter().flat_map(|kind| kind.at(5).items());
        let sets = of_type.chain(self.property_sets.get(&id).into_iter().flatten().copied());
        let known =
            sets.filter(|set| ["Pset_", "Hoistway_"].iter().any(|it| set.at(2).text().starts_with(it)));
        let single = known.flat_map(|set| set.at(4).items()).filter(|it| it.class() == "PROPERTYSINGLEVALUE");
        let entry = |property: Value| {
            let value = property.at(2);
            let text =
                value.number().map_or_else(|| value.text() + value.word(), |number| number.to_string());
            (property.at(0).text(), text)
        };
        Properties(single.map(entry).collect())
    }

    /// The style of a product's material, or of the first of its layers or parts.
    pub fn material_style(&self, id: EntityId) -> Option<EntityId> {
        const LONGEST_CHAIN: usize = 5;
        let of_type = || self.materials.get(&self.types.get(&id)?.id()?);
        let next = |it: &Value<'a>| match it.class() {
            "MATERIALLAYERSETUSAGE" | "MATERIALPROFILESETUSAGE" | "MATERIALLAYER" => Some(it.at(0)),
            "MATERIALLAYERSET" | "MATERIALLIST" => Some(it.at(0).at(0)),
            "MATERIALPROFILESET" | "MATERIALCONSTITUENTSET" => Some(it.at(2).at(0)),
            "MATERIALPROFILE" | "MATERIALCONSTITUENT" => Some(it.at(2)),
            _ => None,
        };
        let chain = std::iter::successors(self.materials.get(&id).or_else(of_type).copied(), next);
        self.material_styles.get(&chain.take(LONGEST_CHAIN).last()?.id()?).copied()
    }
}

/// IFC 2X3 wraps an item's styles in an assignment.
fn surface_style(styled_item: Value) -> Option<EntityId> {
    let styles = styled_item.at(1).items().flat_map(|style| [style].into_iter().chain(style.at(0).items()));
    styles.filter(|style| style.class() == "SURFACESTYLE").find_map(Value::id)
}

fn style(style: Value) -> Option<Style> {
    let shading = style
        .at(2)
        .items()
        .find(|it| matches!(it.class(), "SURFACESTYLERENDERING" | "SURFACESTYLESHADING"))?;
    let [red, green, blue] =
        [1, 2, 3].map(|at| (shading.at(0).at(at).number().unwrap_or(0.8) * 255.0).round() as u8);
    // Some exporters make glass wholly invisible.
    let opacity = (1.0 - shading.at(1).number().unwrap_or(0.0)).clamp(0.15, 1.0);
    Some(Style {
        name: style.at(0).text(),
        colour: (red, green, blue),
        opacity: (opacity * 100.0).round() / 100.0,
    })
}
