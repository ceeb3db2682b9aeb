//! The lines of a DXF's model space, with its blocks exploded.

mod curves;
mod records;

use std::collections::{HashMap, HashSet};

use glam::{DAffine3, DVec3};

use self::curves::{Curve, own_frame};
use self::records::{Record, number, unescape};
use super::{DEEPEST_NESTING, Plan, PlanBuilder, Scale, too_deep};
use crate::{Diagnostic, Progress};

/// A long entity is read again for each copy, so this many of its values count as one more entity.
const VALUES_OF_AN_ENTITY: usize = 64;

struct Block<'a> {
    base: DVec3,
    entities: &'a [Record<'a>],
}

struct Exploder<'a> {
    /// By name in capitals.
    blocks: HashMap<String, Block<'a>>,
    builder: PlanBuilder<'a>,
}

pub(super) fn read(bytes: &[u8], progress: &Progress) -> Result<Plan, Diagnostic> {
    let text = records::decode(bytes)?;
    let records = records::parse(&text)?;
    progress.advance_to(0.5)?;
    let sections: Vec<_> = records.split_inclusive(|record| record.kind == "ENDSEC").collect();
    let section = |name| sections.iter().copied().find(|it| it[0].text(2) == Some(name)).unwrap_or_default();

    let blocks = section("BLOCKS").split(|record| record.kind == "ENDBLK").filter_map(|records| {
        let (header, entities) =
            records[records.iter().position(|it| it.kind == "BLOCK")?..].split_first()?;
        Some((header.text(2)?.to_uppercase(), Block { base: header.point(10), entities }))
    });
    let mut exploder = Exploder { blocks: blocks.collect(), builder: PlanBuilder::new(progress) };
    let entities = section("ENTITIES");
    let points = exploder.size(entities, 0, &mut HashMap::new())?;
    PlanBuilder::new(progress).spend(points)?;
    exploder.add(entities, DAffine3::IDENTITY, "0")?;

    let (mut builder, mut hidden) = (exploder.builder, HashSet::new());
    for layer in section("TABLES").iter().filter(|record| record.kind == "LAYER") {
        let name = unescape(layer.text(2).unwrap_or_default());
        // A negative colour turns it off, and the first flag freezes it.
        hidden.extend((layer.number(62, 7.0) < 0.0 || layer.has_flag(1)).then(|| name.to_uppercase()));
        builder.layers.entry(name).or_default();
    }
    builder.plan.stated_scale = section("HEADER").first().and_then(stated_unit);
    Ok(builder.finish(|name| hidden.contains(&name.to_uppercase())))
}

fn stated_unit(header: &Record) -> Option<Scale> {
    let (_, code) = header.values.iter().skip_while(|value| value.1 != "$INSUNITS").nth(1)?;
    let name = ["", "in", "ft", "", "mm", "cm", "m"].get(number(code) as usize)?;
    Scale::UNITS.iter().copied().find(|unit| unit.name == *name)
}

/// The columns and rows of an `INSERT`.
fn copies(insert: &Record) -> [usize; 2] {
    [70, 71].map(|code| (insert.number(code, 1.0) as usize).max(1))
}

fn is_in_model_space(entity: &Record) -> bool {
    entity.number(67, 0.0) == 0.0
}

impl Exploder<'_> {
    /// The entities that these explode into, counted first so that too many are refused at once.
    fn size(
        &self,
        entities: &[Record],
        depth: usize,
        known: &mut HashMap<String, usize>,
    ) -> Result<usize, Diagnostic> {
        let mut total: usize = entities.iter().map(|it| 1 + it.values.len() / VALUES_OF_AN_ENTITY).sum();
        for insert in entities.iter().filter(|it| it.kind == "INSERT" && is_in_model_space(it)) {
            let name = insert.text(2).unwrap_or_default();
            let size = match (known.get(name), self.blocks.get(&name.to_uppercase())) {
                (Some(&size), _) => size,
                (None, None) => 0,
                (None, Some(_)) if depth == DEEPEST_NESTING => {
                    return Err(too_deep(&format!("the block {name}")));
                }
                (None, Some(block)) => self.size(block.entities, depth + 1, known)?,
            };
            known.insert(name.to_owned(), size);
            total = total.saturating_add(
                copies(insert).into_iter().fold(size.saturating_add(1), usize::saturating_mul),
            );
        }
        Ok(total)
    }

    /// What is on layer 0 takes the layer of the `INSERT` that placed it.
    fn add(&mut self, entities: &[Record], to_world: DAffine3, outer_layer: &str) -> Result<(), Diagnostic> {
        for (index, entity) in entities.iter().enumerate().filter(|(_, entity)| is_in_model_space(entity)) {
            let layer =
                entity.text(8).filter(|layer| *layer != "0").map_or_else(|| outer_layer.to_owned(), unescape);
            match entity.kind {
                "SECTION" | "ENDSEC" | "VERTEX" | "SEQEND" | "VIEWPORT" | "ATTDEF" => {}
                "INSERT" => self.insert(entity, to_world, &layer)?,
                kind => {
                    let after = &entities[index + 1..];
                    let vertices = &after[..after.iter().take_while(|it| it.kind == "VERTEX").count()];
                    let Some(Curve { points, swings }) = Curve::of(entity, vertices) else {
                        self.builder.leave_out(kind);
                        continue;
                    };
                    let scale = to_world.matrix3.x_axis.length();
                    self.builder.plan.swings.extend(swings.into_iter().map(|radius| radius * scale));
                    self.builder.add(
                        &layer,
                        points.iter().map(|&at| to_world.transform_point3(at).truncate()).collect(),
                    )?;
                }
            }
        }
        Ok(())
    }

    fn insert(&mut self, insert: &Record, to_world: DAffine3, layer: &str) -> Result<(), Diagnostic> {
        let name = insert.text(2).unwrap_or_default();
        let Some(&Block { base, entities }) = self.blocks.get(&name.to_uppercase()) else {
            self.builder.leave_out("missing block");
            return Ok(());
        };
        if self.builder.depth == DEEPEST_NESTING {
            return Err(too_deep(&format!("the block {name}")));
        }
        let scale =
            DAffine3::from_scale(DVec3::from_array([41, 42, 43].map(|code| insert.number(code, 1.0))));
        let turn = DAffine3::from_rotation_z(insert.number(50, 0.0).to_radians());
        let placed = to_world * own_frame(insert) * DAffine3::from_translation(insert.point(10)) * turn;
        let [columns, rows] = copies(insert);
        self.builder.depth += 1;
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
            let cell =
                DVec3::new(column as f64 * insert.number(44, 0.0), row as f64 * insert.number(45, 0.0), 0.0);
            self.add(
                entities,
                placed * DAffine3::from_translation(cell) * scale * DAffine3::from_translation(-base),
                layer,
            )?;
        }
        self.builder.depth -= 1;
        Ok(())
    }
}
