//! Draws the people who are not in cars, and the calls at the landings.

use std::collections::BTreeMap;

use egui::{Align2, Pos2, Rangef, Rect, pos2, vec2};
use hoistway_sim::building::{Direction, FloorNumber};
use hoistway_sim::geometry::polygon;
use hoistway_sim::traffic::{Activity, Instant, PersonId, PersonState};

use super::columns::Columns;
use super::structure::SectionPainter;
use super::view::View;
use crate::play::{Follow, person_colour};

/// The width of the number on a queue too long to draw.
const COUNT: f32 = 22.0;
/// People this many metres from a car are at the far end of its landing.
const FAR: f64 = 20.0;

/// The width of a landing that its call lamps take.
fn lamps(landing: Rangef) -> f32 {
    (landing.span() * 0.25).min(11.0)
}

#[derive(Default)]
pub(super) struct Crowd {
    /// Each person, with the screen position of their feet.
    figures: Vec<(Pos2, PersonState)>,
    /// Queues that are longer than their landings.
    counts: Vec<(Pos2, usize)>,
    tall: f32,
}

impl Crowd {
    pub fn new(instant: &Instant, columns: &Columns, view: &View) -> Self {
        let mut crowd = Self { tall: (1.75 * view.scale).max(3.0), ..Self::default() };
        let mut queues: BTreeMap<(usize, FloorNumber), Vec<&PersonState>> = BTreeMap::new();
        let sight = view.body().y_range().expand(crowd.tall);
        for person in instant.people.iter().filter(|person| !matches!(person.activity, Activity::Riding(_))) {
            let (at, y) = (person.position.truncate(), view.y(person.position.z));
            if !sight.contains(y) {
                continue;
            }
            let stair = columns.stairs.iter().find(|(_, outline)| polygon::contains(outline, at));
            let cars = columns.cars.iter().filter(|car| car.serves.contains(person.floor));
            let nearest =
                cars.map(|car| (car.on_plan.distance(at), car.bank)).min_by(|a, b| a.0.total_cmp(&b.0));
            let x = match (stair, nearest) {
                (_, Some((_, bank))) if person.activity == Activity::Waiting => {
                    queues.entry((bank, person.floor)).or_default().push(person);
                    continue;
                }
                (Some((x, _)), _) => view.across(*x).center(),
                (None, Some((distance, bank))) => {
                    let landing = view.across(columns.banks[bank].landing);
                    egui::lerp(
                        landing.max - lamps(landing)..=landing.min + 2.0,
                        (distance / FAR).min(1.0) as f32,
                    )
                }
                (None, None) => view.body().left() + 6.0,
            };
            crowd.figures.push((pos2(x, y), *person));
        }
        let pitch = (crowd.tall * 0.4).max(3.0);
        for ((bank, _), mut queue) in queues {
            queue.sort_by(|a, b| b.waited.0.total_cmp(&a.waited.0));
            let (landing, y) = (view.across(columns.banks[bank].landing), view.y(queue[0].position.z));
            let lamps = lamps(landing);
            let fitting = |room: f32| ((room - lamps) / pitch).max(1.0) as usize;
            if queue.len() > fitting(landing.span()).max(4) {
                // The count goes above a queue of tiny dots, but beside one of full figures.
                let specks = crowd.tall < 7.0;
                crowd
                    .counts
                    .push((pos2(landing.min + 1.0, if specks { y - crowd.tall } else { y }), queue.len()));
                queue.truncate(fitting(landing.span() - if specks { 0.0 } else { COUNT }));
            }
            let places = (0..).map(|rank| pos2(landing.max - lamps - pitch * (rank as f32 + 0.5), y));
            crowd.figures.extend(places.zip(queue.into_iter().copied()));
        }
        crowd
    }

    pub fn person_at(&self, pointer: Pos2) -> Option<PersonId> {
        let body = |feet: Pos2| {
            Rect::from_center_size(feet - vec2(0.0, self.tall / 2.0), vec2(self.tall * 0.4, self.tall))
        };
        self.figures
            .iter()
            .rev()
            .find(|(feet, _)| body(*feet).expand(1.0).contains(pointer))
            .map(|(_, person)| person.id)
    }

    pub fn paint(&self, section: &SectionPainter) {
        let (painter, theme, tall) = (section.painter, section.theme, self.tall);
        for (feet, person) in &self.figures {
            let colour = person_colour(theme, person);
            let (width, shoulders) = ((tall * 0.28).max(2.0), if tall < 7.0 { tall } else { tall * 0.7 });
            let body = Rect::from_center_size(*feet - vec2(0.0, shoulders / 2.0), vec2(width, shoulders));
            painter.rect_filled(body, (width / 3.0) as u8, colour);
            if shoulders < tall {
                painter.circle_filled(*feet - vec2(0.0, tall * 0.87), tall * 0.13, colour);
            }
            if section.followed == Some(Follow::Person(person.id)) {
                painter.circle_stroke(
                    *feet - vec2(0.0, tall / 2.0),
                    tall * 0.6 + 3.0,
                    (1.5, theme.text_strong),
                );
            }
        }
        for &(at, count) in &self.counts {
            section.text(at + vec2(0.0, 1.0), Align2::LEFT_BOTTOM, count, theme.text_strong);
        }
        for landing in
            section.instant.iter().flat_map(|instant| &instant.landings).filter(|landing| landing.lit)
        {
            let Some(car) = section.columns.cars.iter().find(|car| landing.cars.contains(&car.id)) else {
                continue;
            };
            let hall = section.view.across(section.columns.banks[car.bank].landing);
            let x = hall.max - lamps(hall) / 2.0;
            let row = section.view.row(&section.building.floors, landing.floor);
            let size = (row.span() * 0.17).clamp(2.0, 4.0);
            let y = row.center() + size * if landing.direction == Direction::Up { -1.0 } else { 1.4 };
            section.arrow(pos2(x, y), size, landing.direction, theme.lamp);
        }
    }
}
