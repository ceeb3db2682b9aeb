//! The paths of one page of a PDF. Their layers are the file's own, or else their pens' widths.

mod document;
mod syntax;

use std::collections::HashSet;

use glam::{DAffine2, DVec2};

use self::document::Document;
use self::syntax::{MOST_VALUES, Object, Parser};
use super::{DEEPEST_NESTING, Plan, PlanBuilder, too_deep};
use crate::spline::Spline;
use crate::{Diagnostic, Progress};

const MILLIMETRES_IN_A_POINT: f64 = 25.4 / 72.0;

pub(super) fn read(bytes: &[u8], page: u32, progress: &Progress) -> Result<Plan, Diagnostic> {
    let document = Document::parse(bytes)?;
    progress.advance_to(0.3)?;
    let pages = document.pages();
    let missing = || Diagnostic::error(format!("the PDF has no page {page}: it has {}", pages.len()));
    let page = *pages.get((page as usize).wrapping_sub(1)).ok_or_else(missing)?;
    let listed = document.get(page, "Contents");
    let streams =
        if matches!(listed, Object::Array(_)) { listed } else { document.resolve(page).entry("Contents") };
    let mut painter = Painter { document: &document, builder: PlanBuilder::new(progress) };
    let mut content = Vec::new();
    for stream in streams.items() {
        content.extend(painter.unpack(stream)?.into_iter().chain([b'\n']));
    }
    let turn = DAffine2::from_angle(-document.inherited(page, "Rotate").number().unwrap_or(0.0).to_radians());
    let unit = DAffine2::from_scale(DVec2::splat(document.get(page, "UserUnit").number().unwrap_or(1.0)));
    painter.paint(
        &content,
        document.inherited(page, "Resources"),
        Pen { to_page: turn * unit, width: 1.0 },
        None,
    )?;

    let defaults = document.get(document.get(document.catalogue(), "OCProperties"), "D");
    let hidden: HashSet<_> =
        document.get(defaults, "OFF").items().iter().filter_map(|it| painter.layer_name(it)).collect();
    painter.builder.plan.pages = pages.len() as u32;
    Ok(painter.builder.finish(|name| hidden.contains(name)))
}

#[derive(Clone, Copy)]
struct Pen {
    to_page: DAffine2,
    width: f64,
}

struct Painter<'a> {
    document: &'a Document<'a>,
    builder: PlanBuilder<'a>,
}

impl Painter<'_> {
    /// A form may be drawn many times, so its bytes count towards the limit each time.
    fn unpack(&mut self, stream: &Object) -> Result<Vec<u8>, Diagnostic> {
        let content = self.document.stream(stream)?;
        self.builder.spend(1 + content.len() / 100)?;
        Ok(content)
    }

    fn paint(
        &mut self,
        content: &[u8],
        resources: &Object,
        mut pen: Pen,
        layer: Option<&str>,
    ) -> Result<(), Diagnostic> {
        let (document, mut parser) = (self.document, Parser { rest: content });
        let (mut operands, mut saved, mut path) =
            (Vec::<Object>::new(), Vec::new(), Vec::<Vec<DVec2>>::new());
        let mut marks = Vec::<Option<String>>::new();
        let too_much = || {
            Diagnostic::error(format!(
                "the PDF has a path or a list of over {MOST_VALUES} values, or one nested too deep"
            ))
        };
        let mut path_steps = 0;
        while let Some(object) = parser.object() {
            path_steps =
                if path.is_empty() { 0 } else { path_steps + usize::from(matches!(object, Object::Word(_))) };
            if operands.len() + saved.len() + marks.len() + path_steps > MOST_VALUES {
                return Err(too_much());
            }
            let Object::Word(operator) = object else {
                operands.push(object);
                continue;
            };
            let numbers: Vec<_> = operands.iter().filter_map(Object::number).collect();
            let named = |kind| document.get(resources, kind).entry(operands.last().map_or("", Object::name));
            let layer = marks.last().map_or(layer, Option::as_deref);
            match (operator.as_str(), &numbers[..]) {
                ("q", _) => saved.push(pen),
                ("Q", _) => pen = saved.pop().unwrap_or(pen),
                ("cm", &[a, b, c, d, x, y]) => pen.to_page *= DAffine2::from_cols_array(&[a, b, c, d, x, y]),
                ("w", &[width]) => pen.width = width,
                ("m" | "l" | "c" | "v" | "y" | "re" | "h", _) => {
                    extend(&mut path, &operator, &numbers, pen.to_page)
                }
                ("S" | "s" | "B" | "B*" | "b" | "b*" | "f" | "F" | "f*", _) => {
                    let millimetres =
                        pen.width * pen.to_page.matrix2.determinant().abs().sqrt() * MILLIMETRES_IN_A_POINT;
                    let is_fill = operator.starts_with(['f', 'F']);
                    let by_pen =
                        if is_fill { "Filled areas".into() } else { format!("Lines of {millimetres:.2} mm") };
                    for mut line in path.drain(..) {
                        line.extend(
                            Some(line[0]).filter(|first| operator != "S" && line.last() != Some(first)),
                        );
                        self.builder.add(layer.unwrap_or(&by_pen), line)?;
                    }
                }
                ("n", _) => path.clear(),
                ("BDC" | "BMC", _) => {
                    marks.push(self.layer_name(named("Properties")).or(layer.map(str::to_owned)))
                }
                ("EMC", _) => drop(marks.pop()),
                ("Do", _) => self.place(named("XObject"), resources, pen, layer)?,
                ("BT", _) => self.builder.leave_out("text"),
                ("ID", _) => {
                    let is_end = |it: &[u8]| {
                        it[0].is_ascii_whitespace() && &it[1..3] == b"EI" && it[3].is_ascii_whitespace()
                    };
                    parser.rest =
                        parser.rest.windows(4).position(is_end).map_or(&[], |end| &parser.rest[end..]);
                    self.builder.leave_out("image");
                }
                _ => {}
            }
            operands.clear();
        }
        if parser.rest.is_empty() { Ok(()) } else { Err(too_much()) }
    }

    fn place(
        &mut self,
        object: &Object,
        outer_resources: &Object,
        mut pen: Pen,
        layer: Option<&str>,
    ) -> Result<(), Diagnostic> {
        let document = self.document;
        if document.get(object, "Subtype").name() != "Form" {
            self.builder.leave_out("image");
            return Ok(());
        }
        if self.builder.depth == DEEPEST_NESTING {
            return Err(too_deep("a form in the PDF"));
        }
        let matrix: Vec<_> =
            document.get(object, "Matrix").items().iter().filter_map(Object::number).collect();
        pen.to_page *= matrix.try_into().map_or(DAffine2::IDENTITY, |it| DAffine2::from_cols_array(&it));
        let resources = Some(document.get(object, "Resources")).filter(|it| !matches!(it, Object::Null));
        let (own_layer, content) = (self.layer_name(document.get(object, "OC")), self.unpack(object)?);
        self.builder.depth += 1;
        self.paint(&content, resources.unwrap_or(outer_resources), pen, own_layer.as_deref().or(layer))?;
        self.builder.depth -= 1;
        Ok(())
    }

    fn layer_name(&self, group: &Object) -> Option<String> {
        let Object::Text(name) = self.document.get(group, "Name") else { return None };
        Some(crate::text::decode(name).replace(char::is_control, ""))
    }
}

/// Follows one of the operators that build a path.
fn extend(path: &mut Vec<Vec<DVec2>>, operator: &str, numbers: &[f64], to_page: DAffine2) {
    let at = |x, y| to_page.transform_point2(DVec2::new(x, y));
    let curve = |line: &mut Vec<DVec2>, [first, second, end]: [DVec2; 3]| {
        let controls = [line[line.len() - 1], first, second, end].map(|point| point.extend(0.0));
        line.extend(
            Spline::bezier(controls.into()).points(8).into_iter().skip(1).map(|point| point.truncate()),
        );
    };
    match (operator, numbers, path.last_mut()) {
        ("m", &[x, y], _) => path.push(vec![at(x, y)]),
        ("re", &[x, y, w, h], _) => {
            path.push(vec![at(x, y), at(x + w, y), at(x + w, y + h), at(x, y + h), at(x, y)])
        }
        ("l", &[x, y], Some(line)) => line.push(at(x, y)),
        ("c", &[a, b, c, d, x, y], Some(line)) => curve(line, [at(a, b), at(c, d), at(x, y)]),
        ("v", &[c, d, x, y], Some(line)) => curve(line, [line[line.len() - 1], at(c, d), at(x, y)]),
        ("y", &[a, b, x, y], Some(line)) => curve(line, [at(a, b), at(x, y), at(x, y)]),
        ("h", _, Some(line)) => line.push(line[0]),
        _ => {}
    }
}
