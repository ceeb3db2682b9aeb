//! Holds a script to the rules of Skyscraper's own interpreter, sharing no code with our importer.
//!
//! It knows only today's form of each command, so a deprecated one is a fault too.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::Path;

/// Each letter is an argument: `n` a number, `i` a whole one, `b` a boolean, `d` a direction, `w` a
/// name, `s` anything, `t` a loaded texture, `o` one or nothing, `p` a prefix of textures, `e` an
/// elevator and car, `h` a shaft and `z` a stairwell that reach this floor, `k` a door, `q` a panel.
/// `W`, `F`, `D`, `L`, `A` and `S` stand for the lists that several commands share.
const FLOOR: &str = "AddWall Wb, AddFloor Fb, AddInterfloorWall W, AddInterfloorFloor F, AddShaftWall hW, AddShaftFloor hF,
    AddStairsWall zW, AddStairsFloor zF, AddStairs zwttdnnnnninnn, AddDoor Dnnw, AddExternalDoor Dnnw, AddStairsDoor zDnnw,
    AddShaftStdDoor hDnnw, CutAll nnnnnnbb, CreateCallButtons ssottttnnndnnbnn, AddShaftDoorComponent eL, FinishShaftDoor ekbb,
    AddDirectionalIndicator ebA, AddFloorIndicator ebpoS, AddEscalator winsttdnnnnninnn, AddMovingWalkway winstdnnnninnn,
    AddRevolvingDoor wbstnbinnnnnnnnnb";
const CAR: &str = "AddWall W, AddFloor F, AddDoor D, AddDoorComponent L, AddShaftDoorsComponent L, FinishDoors kbb,
    FinishShaftDoors kbb, CreatePanel oiidnnnnnnnnn, AddButton qsttiiwnnnn, AddButton qsttiiwnn,
    AddDirectionalIndicators bA, AddFloorSigns ibpS, AddRails ttnnbnn, AddFloorIndicator poS, AddDirectionalIndicator A,
    CreateCar i, CreateElevator bnni, CreateCounterweight ttnnnnnn";
const STATION: &str = "CreatePanel oiidnnnnnn, AddIndicator spoSn, SetPosition nnn";
const ANYWHERE: &str =
    "AddShaft innii, CreateStairwell innii, ShaftCut innnnnn, CutStairwell innnnnn, AddWall wW, AddFloor wF,
    TextureOverride tttttt, SetTextureMapping inninninn, AddSlidingDoor swssbttnddnnnnnnnnnnn, SetLock ii,
    AddModel wsbnnnnnnnnbnnn, Rotate snnnn";
const TEXTURES: &str =
    "Load swnn, Load swnnb, LoadCropped swiiiinn, LoadAlphaBlend ssswbnn, AddText twsnsiiiiwwiii,
    AddOverlay ttwiiiinn, SetCulling ti, Rotate tn, Scroll tnn, Scale tnn";
const SHARED: [(&str, &str); 6] = [
    ("W", "wtnnnnnnnnnnn"),
    ("F", "wtnnnnnnnbbnn"),
    ("D", "ssbtninnnnnnnn"),
    ("L", "kwttnwnnnnnnnnnnnn"),
    ("A", "bbbottttnnndnnbnn"),
    ("S", "dnnnnn"),
];
const KEYS: &str = "Name ID Type Height InterfloorHeight Altitude Group CameraFloor CameraPosition CameraRotation Speed
    Acceleration Deceleration AccelJerk DecelJerk AssignedShaft ServicedFloors Doors DoorTimer Parking RecallFloor
    DepartureDelay MotorPosition RopePosition RopeTexture Elevators DestinationDispatch MaxPassengers Controller ShowDirection
    CallButtonElevators DrawWalls SetAutoSize WallOrientation ResetTextureMapping Lobby ShowFullShaft ShaftShowFloors
    ShaftShowOutside";

type Outcome = Result<(), String>;

fn require(holds: bool, fault: &str) -> Outcome {
    if holds { Ok(()) } else { Err(fault.to_owned()) }
}

#[derive(Default)]
pub struct Car {
    pub serves: BTreeSet<i32>,
    pub buttons: BTreeSet<i32>,
    pub landing_doors: BTreeSet<i32>,
    pub has_indicator: bool,
    doors: i32,
    panels: i32,
    is_created: bool,
    has_leaves: bool,
    is_finished: bool,
}

/// What a script has made so far.
#[derive(Default)]
pub struct World {
    pub cars: BTreeMap<(i32, i32), Car>,
    /// Each elevator that can be called, with the floor.
    pub calls: BTreeSet<(i32, i32)>,
    pub flights: BTreeSet<i32>,
    /// The lines that it has no rule for.
    pub unknown: Vec<String>,
    ids: BTreeMap<i32, String>,
    textures: BTreeSet<String>,
    wells: BTreeMap<(char, i32), RangeInclusive<i32>>,
    shaft_of: BTreeMap<i32, i32>,
    controllers: BTreeMap<i32, BTreeSet<i32>>,
    /// The open sections, outermost first, with their numbers.
    sections: Vec<(String, i32)>,
    is_askew: bool,
    functions: BTreeMap<String, Vec<String>>,
    /// Whether an `Exit` has ended this pass of a range.
    has_left: bool,
}

/// With a folder, the textures that it loads have to be there.
pub fn check(script: &str, installation: Option<&Path>) -> Result<World, String> {
    require(script.is_ascii(), "it is not ASCII")?;
    let mut world = World {
        textures: ["Default", "Connection", "ConnectionWall", "MapCamera"].map(String::from).into(),
        ..World::default()
    };
    let lines: Vec<_> =
        script.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect();
    world.run(&lines, installation).map(|()| world)
}

impl World {
    fn run(&mut self, mut lines: &[&str], installation: Option<&Path>) -> Outcome {
        while let ([line, rest @ ..], false) = (lines, self.has_left) {
            let at = |fault| format!("{fault}: {line}");
            let Some(tag) = line.strip_prefix('<') else {
                self.line(line, installation).map_err(at)?;
                lines = rest;
                continue;
            };
            let words: Vec<_> =
                tag.strip_suffix('>').ok_or_else(|| at("text after a tag".into()))?.split(' ').collect();
            let end = rest
                .iter()
                .position(|line| *line == format!("<End{}>", words[0]))
                .ok_or_else(|| at("never closed".into()))?;
            let numbers: Vec<i32> = words.iter().filter_map(|word| word.parse().ok()).collect();
            let (first, last) = (numbers.first().copied().unwrap_or(0), numbers.last().copied().unwrap_or(0));
            let is_range = ["Floors", "Elevators"].contains(&words[0]);
            require(is_range == (first != last), "a range of one is never closed").map_err(at)?;
            if words[0] == "Function" {
                let name = format!("{}(", words[1]);
                let clashes = |known: &String| known.ends_with(&name) || name.ends_with(known);
                require(!self.functions.keys().any(clashes), "a function that another hides").map_err(at)?;
                self.functions.insert(name, rest[..end].iter().map(|line| line.to_string()).collect());
            }
            for step in 0..=first.abs_diff(last) as i32 {
                let section = if is_range { words[0].trim_end_matches('s') } else { words[0] };
                self.open(section.to_owned(), first + step * (last - first).signum()).map_err(at)?;
                if !["Function", "Vehicle"].contains(&words[0]) {
                    self.run(&rest[..end], installation)?;
                }
                let has_left = std::mem::take(&mut self.has_left);
                require(
                    !has_left || first + step < last,
                    "an Exit on the last pass runs on outside the section",
                )
                .map_err(at)?;
                self.sections.pop();
            }
            lines = &rest[end + 1..];
        }
        Ok(())
    }

    fn open(&mut self, section: String, number: i32) -> Outcome {
        let parent = match section.as_str() {
            "Car" => Some("Elevator"),
            "CallStation" => Some("Floor"),
            _ => None,
        };
        require(
            self.sections.last().map(|(name, _)| name.as_str()) == parent,
            "a section in the wrong place",
        )?;
        match section.as_str() {
            "Floor" if !self.ids.contains_key(&number) => {
                let follows = self.ids.contains_key(&(number - number.signum()));
                require(
                    follows || (self.ids.is_empty() && (-1..=0).contains(&number)),
                    "a floor before the one that it adjoins",
                )?;
                self.ids.insert(number, String::new());
            }
            "Elevator" => {
                require(number == 1 || self.cars.contains_key(&(number - 1, 1)), "a gap in the elevators")?
            }
            "Controller" => require(
                number == 1 || self.controllers.contains_key(&(number - 1)),
                "a gap in the controllers",
            )?,
            _ => {}
        }
        self.sections.push((section, number));
        Ok(())
    }

    fn within(&self, section: &str) -> Option<i32> {
        self.sections.iter().find(|(name, _)| name == section).map(|(_, number)| *number)
    }

    fn car(&mut self) -> &mut Car {
        let key = (self.within("Elevator").unwrap_or(0), self.within("Car").unwrap_or(1));
        self.cars.entry(key).or_insert_with(|| Car { doors: 1, ..Car::default() })
    }

    fn line(&mut self, line: &str, installation: Option<&Path>) -> Outcome {
        let mut line = line.replace("%elevator%", &self.within("Elevator").unwrap_or(0).to_string());
        if let Some(floor) = self.within("Floor") {
            line = line.replace("%floor% + 1", &(floor + 1).to_string());
            line = line.replace("%floor%", &floor.to_string()).replace("%floorid%", &self.ids[&floor]);
        }
        if let Some((condition, rest)) = line.strip_prefix("If[").and_then(|rest| rest.split_once("] ")) {
            return if holds(condition)? { self.line(rest, installation) } else { Ok(()) };
        }
        if line == "Exit" {
            self.has_left = true;
            return require(self.within("Floor").is_some(), "an Exit outside a floor");
        }
        if let Some(call) = line.strip_suffix(')').filter(|_| line.starts_with("add_")) {
            return self.call(call, installation);
        }
        let (command, rest) = line.split_once(' ').unwrap_or((&line, ""));
        let table = match self.sections.last().map_or("", |(name, _)| name) {
            "Floor" => FLOOR,
            "Elevator" | "Car" => CAR,
            "CallStation" => STATION,
            "Textures" => TEXTURES,
            _ => "",
        };
        require(command != "AddRails" || self.within("Car").is_none(), "only an elevator has rails")?;
        let arguments: Vec<_> = rest.split(',').map(worked_out).collect();
        let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
        let mut forms =
            [table, ANYWHERE].map(|table| forms(table, command)).into_iter().find(|forms| !forms.is_empty());
        forms = forms.or_else(|| open_ended(command, &arguments, table == STATION).map(|form| vec![form]));
        let is_key = KEYS.split_whitespace().any(|key| key == command);
        if forms.is_none() && !is_key {
            self.define(command, &arguments);
            self.unknown.push(line.clone());
            return Ok(());
        }
        require(!line.contains(['#', '%']), "a comment or a variable inside a line")?;
        let Some(forms) = forms else {
            return self.set(command, rest.split_once("= ").ok_or("a key without its value")?);
        };
        let form =
            forms.iter().find(|form| form.len() == arguments.len()).ok_or("the wrong number of arguments")?;
        for (kind, argument) in form.chars().zip(&arguments) {
            require(
                self.accepts(kind, argument, &arguments),
                &format!("{argument:?} will not do as an argument of kind {kind}"),
            )?;
        }
        if let Some(folder) = installation.filter(|_| command == "Load" && table == TEXTURES) {
            require(folder.join(arguments[0]).is_file(), "a texture's file is missing")?;
        }
        if let Some(folder) =
            installation.filter(|_| command == "AddModel" && arguments[1].starts_with("hoistway"))
        {
            let mesh = folder.join("data").join(arguments[1]);
            let exists = |extension: &&str| mesh.with_extension(extension).is_file();
            require(["mesh", "material", "collider.mesh"].iter().all(exists), "a model's file is missing")?;
        }
        self.act(command, &arguments)
    }

    fn call(&mut self, call: &str, installation: Option<&Path>) -> Outcome {
        let (name, parameters) = call.split_at(call.find('(').ok_or("a call without a bracket")? + 1);
        let filled = |line: &String| {
            let numbered = parameters.split(", ").zip(1..);
            numbered
                .fold(line.clone(), |line, (value, number)| line.replace(&format!("%param{number}%"), value))
        };
        let body: Vec<_> = self.functions.get(name).ok_or("no such function")?.iter().map(filled).collect();
        self.run(&body.iter().map(String::as_str).collect::<Vec<_>>(), installation)
    }

    fn accepts(&mut self, kind: char, text: &str, all: &[&str]) -> bool {
        let (whole, floor) = (text.parse::<i32>().ok(), self.within("Floor"));
        match kind {
            'n' => {
                text.parse::<f64>().is_ok()
                    && text.chars().all(|character| "-.0123456789".contains(character))
            }
            'i' => whole.is_some(),
            'b' => ["true", "false"].contains(&text),
            'd' => ["left", "right", "front", "back"].contains(&text),
            'w' => is_name(text),
            // The original only logs a floor sign that has no texture, as many of its own scripts do.
            't' => {
                self.textures.contains(text)
                    || floor.is_some_and(|floor| text.ends_with(&self.ids[&floor]) && !text.contains('_'))
            }
            'o' => text.is_empty() || self.textures.contains(text),
            'p' => is_name(text),
            'e' => lift(text).and_then(|key| self.cars.get(&key)).is_some_and(|car| car.is_created),
            'h' | 'z' => whole
                .and_then(|well| self.wells.get(&(kind, well)))
                .zip(floor)
                .is_some_and(|(span, floor)| span.contains(&floor)),
            'k' => {
                let doors = match lift(all[0]) {
                    Some(key) => self.cars[&key].doors,
                    None => i32::from(self.car().is_created) * self.car().doors,
                };
                whole.is_some_and(|door| (1..=doors).contains(&door))
            }
            'q' => whole.is_some_and(|panel| (1..=self.car().panels).contains(&panel)),
            _ => true,
        }
    }

    fn set(&mut self, key: &str, (subject, value): (&str, &str)) -> Outcome {
        let (number, floor) = (value.parse::<i32>().unwrap_or(0), self.within("Floor"));
        match key {
            "ID" => {
                require(is_name(value), "an ID that arithmetic would change")?;
                self.ids.extend(floor.map(|floor| (floor, value.to_owned())));
            }
            "Name" if self.within("Globals").is_none() => {
                require(!value.contains(['(', ')']), "a name that could be a call")?
            }
            "Speed" | "Acceleration" | "Deceleration" | "AccelJerk" | "DecelJerk" => {
                require(value.parse::<f64>().is_ok_and(|limit| limit > 0.0), "a limit that is not positive")?;
            }
            "AssignedShaft" => {
                require(self.wells.contains_key(&('h', number)), "no such shaft")?;
                self.shaft_of.insert(self.within("Elevator").unwrap_or(0), number);
            }
            "Doors" => self.car().doors = if self.car().is_created { 0 } else { number },
            "DoorTimer" => require(self.accepts('k', subject.trim(), &[""]), "no such door")?,
            "ServicedFloors" => list(value).into_iter().try_for_each(|floor| self.serve(floor))?,
            "Elevators" | "CallButtonElevators" => {
                require(
                    list(value)
                        .iter()
                        .all(|lift| self.cars.get(&(*lift, 1)).is_some_and(|car| car.is_created)),
                    "no such elevator",
                )?;
                self.controllers
                    .extend(self.within("Controller").map(|controller| (controller, list(value))));
                self.calls.extend(
                    floor.iter().flat_map(|&floor| list(value).into_iter().map(move |lift| (lift, floor))),
                );
            }
            "Controller" => {
                let lifts = self.controllers.get(&number).ok_or("no such controller")?;
                self.calls.extend(
                    lifts
                        .iter()
                        .zip(std::iter::repeat(floor.unwrap_or(0)))
                        .map(|(lift, floor)| (*lift, floor)),
                );
            }
            "DrawWalls" => require(value.split(", ").count() == 6, "not six sides")?,
            "WallOrientation" => self.is_askew = value != "center",
            _ => {}
        }
        Ok(())
    }

    fn serve(&mut self, floor: i32) -> Outcome {
        let elevator = self.within("Elevator").unwrap_or(0);
        let shaft = self.shaft_of.get(&elevator).ok_or("no shaft is assigned")?;
        require(self.wells[&('h', *shaft)].contains(&floor), "a stop outside the shaft")?;
        self.car().serves.insert(floor);
        let decks =
            self.cars.range((elevator, 0)..(elevator + 1, 0)).filter(|(_, car)| car.serves.contains(&floor));
        require(decks.count() == 1, "two decks serve one floor")
    }

    fn define(&mut self, command: &str, arguments: &[&str]) -> bool {
        let name = match command {
            "AddCameraTexture" => return self.textures.insert(arguments[1].to_owned()),
            "CreateSlideshow" => 0,
            "Load" | "LoadCropped" | "LoadMaterial" | "AddText" => 1,
            "AddOverlay" => 2,
            "LoadAlphaBlend" => 3,
            "LoadAnimated" => arguments.len() - 4,
            _ => return true,
        };
        self.within("Textures").is_none() || self.textures.insert(arguments[name].to_owned())
    }

    fn act(&mut self, command: &str, arguments: &[&str]) -> Outcome {
        require(self.define(command, arguments), "a texture is loaded twice")?;
        let (whole, floor) =
            (|index: usize| arguments[index].parse::<i32>().unwrap_or(0), self.within("Floor"));
        let is_in_car = self.within("Elevator").is_some();
        require(
            !(self.is_askew && (command.ends_with("Wall") || command.ends_with("Component"))),
            "the wall orientation is not restated",
        )?;
        match command {
            "AddShaft" | "CreateStairwell" => {
                require(
                    [3, 4].iter().all(|&end| self.ids.contains_key(&whole(end))),
                    "a well ends on no floor",
                )?;
                let key = (if command == "AddShaft" { 'h' } else { 'z' }, whole(0));
                require(self.wells.insert(key, whole(3)..=whole(4)).is_none(), "a well is made twice")?;
            }
            "ShaftCut" | "CutStairwell" => {
                require(
                    self.wells.contains_key(&(if command == "ShaftCut" { 'h' } else { 'z' }, whole(0))),
                    "no such well",
                )?;
            }
            "AddStairs" | "AddEscalator" | "AddMovingWalkway" => {
                self.is_askew = true;
                self.flights.extend(floor);
            }
            "CreateElevator" | "CreateCar" => {
                self.serve(whole(arguments.len() - 1))?;
                require(!std::mem::replace(&mut self.car().is_created, true), "it is made twice")?;
            }
            _ if is_in_car && !self.car().is_created => return Err("the car does not exist yet".into()),
            "AddDoorComponent" => self.car().has_leaves = true,
            "FinishDoors" => {
                require(self.car().has_leaves, "doors without leaves")?;
                self.car().is_finished = true;
            }
            "FinishShaftDoors" => {
                let car = self.car();
                require(
                    car.is_finished || !car.has_leaves,
                    "landing doors take their height from car doors that are not finished",
                )?;
                car.landing_doors.extend(&car.serves);
            }
            "FinishShaftDoor" => {
                let car = lift(arguments[0]).and_then(|key| self.cars.get_mut(&key)).ok_or("no such car")?;
                require(
                    floor.is_some_and(|floor| car.serves.contains(&floor)),
                    "a landing door where the car does not stop",
                )?;
                car.landing_doors.extend(floor);
            }
            "CreatePanel" if is_in_car => self.car().panels += 1,
            "AddButton" => self.car().buttons.extend(arguments[6].parse::<i32>()),
            "AddFloorIndicator" if is_in_car => {
                let faces: Vec<_> = self
                    .car()
                    .serves
                    .clone()
                    .iter()
                    .map(|floor| format!("{}{}", arguments[0], self.ids[floor]))
                    .collect();
                self.car().has_indicator = faces.iter().all(|face| self.textures.contains(face));
            }
            _ => {}
        }
        Ok(())
    }
}

/// A comparison of whole numbers, or several in brackets that must all hold.
fn holds(condition: &str) -> Result<bool, String> {
    let compare = |term: &str| match term.trim_matches(['(', ')']).split(' ').collect::<Vec<_>>()[..] {
        [left, sign, right] => {
            let order = left.parse::<i32>().ok()?.cmp(&right.parse().ok()?);
            Some(["<", "=", ">"].iter().position(|known| *known == sign)? as i32 - 1 == order as i32)
        }
        _ => None,
    };
    let terms = condition.split(") & (").map(compare).collect::<Option<Vec<_>>>();
    terms.map(|terms| !terms.contains(&false)).ok_or_else(|| "not a condition".to_owned())
}

/// An argument, with a sum or a difference of two numbers done.
fn worked_out(argument: &str) -> String {
    let result = |(sign, by): (&str, f64)| {
        let (left, right) = argument.trim().split_once(sign)?;
        Some(format!("{:.6}", left.parse::<f64>().ok()? + by * right.parse::<f64>().ok()?))
    };
    [(" + ", 1.0), (" - ", -1.0)].into_iter().find_map(result).unwrap_or_else(|| argument.trim().to_owned())
}

fn forms(table: &str, command: &str) -> Vec<String> {
    let entries = table.split(',').filter_map(|entry| entry.trim().split_once(' '));
    let spelled_out =
        |form: &str| SHARED.iter().fold(form.to_owned(), |form, (letter, list)| form.replace(letter, list));
    entries.filter(|(name, _)| *name == command).map(|(_, form)| spelled_out(form)).collect()
}

/// The form of a command that ends in a list. A count that cannot be right gets a form that it does not fit.
fn open_ended(command: &str, arguments: &[&str], in_station: bool) -> Option<String> {
    let positions = |head: &str| {
        let count = (arguments.len().saturating_sub(head.len()) / 2).max(1);
        format!("{head}{}{}", "w".repeat(count), "t".repeat(count))
    };
    match command {
        "AddCustomWall" => {
            let head = if arguments.get(3) == Some(&"true") { "swtb" } else { "swt" };
            Some(format!(
                "{head}{}nn",
                "nnn".repeat((arguments.len().saturating_sub(head.len() + 2) / 3).max(3))
            ))
        }
        "AddControl" => Some(positions(if in_station { "siinnnni" } else { "qsiinnnni" })),
        "AddActionControl" => Some(positions("wsdnnnnni")),
        "AddShaftActionControl" => Some(positions("hwsdnnnnni")),
        _ => None,
    }
}

fn is_name(text: &str) -> bool {
    let is_sum = |three: &[u8]| {
        three[0].is_ascii_digit() && b"+-*/^".contains(&three[1]) && b"0123456789-.".contains(&three[2])
    };
    // A call station finds its pictures by names such as `Button<A`, so `<` is allowed where it starts no tag.
    let has_tag = text.starts_with('<') || (text.contains('<') && text.contains('>'));
    !text.is_empty()
        && !has_tag
        && !text.contains([' ', ',', '(', ')'])
        && !text.as_bytes().windows(3).any(is_sum)
}

fn lift(text: &str) -> Option<(i32, i32)> {
    let (elevator, car) = text.split_once(':')?;
    elevator.parse().ok().zip(car.parse().ok())
}

fn list(text: &str) -> BTreeSet<i32> {
    let run = |item: &str| {
        let (first, last) = item.split_once(" - ").unwrap_or((item, item));
        first.parse().expect("a whole number")..=last.parse().expect("a whole number")
    };
    text.split(", ").flat_map(run).collect()
}
