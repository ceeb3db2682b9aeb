//! The outline's tree, flattened into the rows that show.

use std::collections::{BTreeMap, BTreeSet};

use hoistway_sim::building::{Building, FloorNumber, Object, Placement, Shape, WellKind};

use crate::widgets::Kind;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Debug)]
pub(super) enum Node {
    /// All the objects of the kind with this name, under an owner or under none.
    Heading(Option<Object>, &'static str),
    Object(Object),
}

pub(super) struct Row {
    pub(super) node: Node,
    pub(super) kind: Kind,
    pub(super) depth: u8,
    /// The object, or all those under the heading.
    pub(super) objects: Vec<Object>,
    /// `None` if nothing is under it.
    pub(super) open: Option<bool>,
}

/// The search and the folding state, which decide the rows along with the building.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Filter {
    pub(super) query: String,
    /// The only floor to list.
    pub(super) floor: Option<FloorNumber>,
    pub(super) open: BTreeSet<Node>,
}

struct Tree<'a> {
    building: &'a Building,
    filter: &'a Filter,
    children: BTreeMap<Option<Object>, Vec<Object>>,
    rows: Vec<Row>,
}

pub(super) fn rows(building: &Building, filter: &Filter) -> Vec<Row> {
    let mut tree = Tree { building, filter, children: BTreeMap::new(), rows: Vec::new() };
    let query = filter.query.trim().to_lowercase();
    for (owner, object) in family(building, filter.floor) {
        if query.is_empty() {
            tree.children.entry(owner).or_default().push(object);
        } else if let Some(kind) = Kind::of(building, object) {
            let words = format!("{} {}", building.name_of(object), kind.plural()).to_lowercase();
            if query.split_whitespace().all(|word| words.contains(word)) {
                tree.rows.push(Row {
                    node: Node::Object(object),
                    kind,
                    depth: 0,
                    objects: vec![object],
                    open: None,
                });
            }
        }
    }
    tree.list(None, 0);
    tree.rows
}

/// Every object on the floor, paired with its parent in the tree.
fn family(building: &Building, floor: Option<FloorNumber>) -> Vec<(Option<Object>, Object)> {
    let mut family: Vec<_> = building.groups.ids().map(|id| (None, Object::Group(id))).collect();
    let mut wells: Vec<_> =
        building.wells.iter().filter(|(_, well)| floor.is_none_or(|it| well.floors().contains(it))).collect();
    wells.sort_by_key(|(_, well)| well.kind != WellKind::Shaft);
    let passes = |shaft| wells.iter().any(|&(id, _)| id == shaft);
    family.extend(
        building.cars.iter().filter(|(_, car)| passes(car.shaft)).map(|(id, _)| (None, Object::Car(id))),
    );
    family.extend(wells.iter().map(|&(id, _)| (None, Object::Well(id))));
    for (id, element) in building.elements.iter() {
        if element.on == Placement::Fixed || floor.is_none_or(|floor| element.on.includes(floor)) {
            family.push((element.owner.object(), Object::Element(id)));
            let Shape::Wall(wall) = &element.shape else { continue };
            let openings =
                wall.openings.iter().enumerate().filter(|(_, it)| floor.is_none_or(|floor| it.is_on(floor)));
            family.extend(openings.map(|(index, _)| (Some(Object::Element(id)), Object::Opening(id, index))));
        }
    }
    family
}

impl Tree<'_> {
    fn list(&mut self, owner: Option<Object>, depth: u8) {
        let mut kinds: Vec<(Kind, Vec<Object>)> = Vec::new();
        for object in self.children.remove(&owner).unwrap_or_default() {
            let Some(kind) = Kind::of(self.building, object) else { continue };
            match kinds.iter_mut().find(|(other, _)| other.noun == kind.noun) {
                Some((_, objects)) => objects.push(object),
                None => kinds.push((kind, vec![object])),
            }
        }
        // Elements come after the elevators, and in the same order on every floor.
        kinds.sort_by_key(|(kind, objects)| matches!(objects[0], Object::Element(_)).then_some(kind.noun));
        let is_wall = matches!(owner, Some(Object::Element(_)));
        for (kind, objects) in kinds {
            if !is_wall && !self.push(Node::Heading(owner, kind.noun), kind, depth, objects.clone(), true) {
                continue;
            }
            let depth = depth + u8::from(!is_wall);
            for object in objects {
                if self.push(
                    Node::Object(object),
                    kind,
                    depth,
                    vec![object],
                    self.children.contains_key(&Some(object)),
                ) {
                    self.list(Some(object), depth + 1);
                }
            }
        }
    }

    /// Returns whether the row is open.
    fn push(&mut self, node: Node, kind: Kind, depth: u8, objects: Vec<Object>, has_children: bool) -> bool {
        let open = has_children.then(|| self.filter.open.contains(&node));
        self.rows.push(Row { node, kind, depth, objects, open });
        open == Some(true)
    }
}
