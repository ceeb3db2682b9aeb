//! What products are said to be: their types, properties and quantities.

use std::collections::BTreeMap;

use super::step::{Ref, Step, entity, list, real, text};

/// An entity's name, and its attributes after those that all of its family have.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Class(pub &'static str, pub String);

impl Class {
    /// An element whose only attribute of its own is its predefined type.
    pub fn element(entity: &'static str, predefined: &str) -> Self {
        Self(entity, format!("$,.{predefined}."))
    }
}

/// What products of one design share.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ProductType {
    /// The products' entity. The type's has `TYPE` after it.
    pub entity: &'static str,
    pub name: String,
    /// Its last attributes, which for most is only its predefined type.
    pub attributes: String,
}

#[derive(Clone, Copy)]
pub(super) enum Quantity {
    Length(&'static str, f64),
    Area(&'static str, f64),
    Volume(&'static str, f64),
}

/// A standard set of quantities, such as `Qto_WallBaseQuantities`.
#[derive(Clone)]
pub(super) struct Quantities(pub &'static str, pub Vec<Quantity>);

#[derive(Default)]
pub(super) struct Types(BTreeMap<ProductType, Vec<Ref>>);

impl Types {
    pub fn assign(&mut self, kind: &ProductType, product: Ref) {
        self.0.entry(kind.clone()).or_default().push(product);
    }

    pub fn write(self, step: &mut Step) {
        for (ProductType { entity, name, attributes }, products) in self.0 {
            let key = format!("{entity} type {name} {attributes}");
            let kind =
                entity!(step, "{entity}TYPE({},$,{},$,$,$,$,$,$,{attributes})", step.id(&key), text(&name));
            entity!(
                step,
                "IFCRELDEFINESBYTYPE({},$,$,$,{},{kind})",
                step.id(&format!("{key} products")),
                list(products)
            );
        }
    }
}

/// `key` is the product's.
pub(super) fn properties(step: &mut Step, key: &str, product: Ref, set: &str, values: &[(&str, String)]) {
    let values = list(
        values.iter().map(|(name, value)| entity!(step, "IFCPROPERTYSINGLEVALUE('{name}',$,{value},$)")),
    );
    let entity = entity!(step, "IFCPROPERTYSET({},$,'{set}',$,{values})", step.id(&format!("{key} {set}")));
    define(step, key, set, &[product], entity);
}

impl Quantities {
    /// Writes one set for all these products. `key` is the first one's.
    pub fn write(&self, step: &mut Step, key: &str, products: &[Ref]) {
        let Self(set, quantities) = self;
        let quantities = list(quantities.iter().map(|&quantity| {
            let (kind, name, value) = match quantity {
                Quantity::Length(name, value) => ("LENGTH", name, value),
                Quantity::Area(name, value) => ("AREA", name, value),
                Quantity::Volume(name, value) => ("VOLUME", name, value),
            };
            entity!(step, "IFCQUANTITY{kind}('{name}',$,$,{},$)", real(value.max(0.0)))
        }));
        let id = step.id(&format!("{key} {set}"));
        let entity = entity!(step, "IFCELEMENTQUANTITY({id},$,'{set}',$,'BaseQuantities',{quantities})");
        define(step, key, set, products, entity);
    }
}

fn define(step: &mut Step, key: &str, set: &str, products: &[Ref], definition: Ref) {
    let id = step.id(&format!("{key} has {set}"));
    entity!(step, "IFCRELDEFINESBYPROPERTIES({id},$,$,$,{},{definition})", list(products));
}

pub(super) fn logical(value: bool) -> String {
    format!("IFCLOGICAL({})", truth(value))
}

pub(super) fn boolean(value: bool) -> String {
    format!("IFCBOOLEAN({})", truth(value))
}

fn truth(value: bool) -> &'static str {
    if value { ".T." } else { ".F." }
}

pub(super) fn label(value: &str) -> String {
    format!("IFCLABEL({})", text(value))
}

pub(super) fn count(value: u32) -> String {
    measure("COUNT", value.into())
}

pub(super) fn measure(kind: &str, value: f64) -> String {
    format!("IFC{kind}MEASURE({})", real(value))
}

/// For a type's name.
pub(super) fn millimetres(metres: f64) -> String {
    format!("{:.0}", metres * 1000.0)
}
