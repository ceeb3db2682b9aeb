//! The functions that a script defines.

use std::collections::{BTreeMap, HashMap};

use super::listing::{Chapter, tagged};
use super::words;

#[derive(Default)]
pub(super) struct Functions {
    /// The title of each styled elevator's cab, by its number.
    pub cab_styles: BTreeMap<usize, String>,
    names: HashMap<(String, Vec<String>), String>,
    /// Each definition that is not printed yet, with the chapter that calls it.
    definitions: Vec<(Chapter, Vec<String>)>,
}

impl Functions {
    /// The name of the function with this title and these lines. `remark` follows the title in its comment.
    pub fn define(&mut self, chapter: Chapter, title: &str, remark: &str, lines: Vec<String>) -> String {
        let key = (title.to_owned(), lines);
        if let Some(name) = self.names.get(&key) {
            return name.clone();
        }
        // The interpreter finds a call anywhere in a line, so no name may end in another, or in `sin` or `floor`.
        let plain = words::file_name(title);
        let stem = plain
            .split('_')
            .filter(|word| !word.is_empty())
            .fold("add".to_owned(), |all, word| all + "_" + word);
        let is_free = |name: &String| !self.names.values().any(|it| it.ends_with(name) || name.ends_with(it));
        let name = (1..).map(|count| format!("{stem}_{count}")).find(is_free).unwrap_or_default();
        let mut definition = tagged("Function", &format!(" {name}"), key.1.clone());
        definition.insert(0, format!("# {}{remark}", words::phrase(title)));
        self.definitions.push((chapter, definition));
        self.names.insert(key, name.clone());
        name
    }

    pub fn take_definitions(&mut self, chapter: Chapter) -> Vec<Vec<String>> {
        self.definitions.extract_if(.., |(own, _)| *own == chapter).map(|(_, lines)| lines).collect()
    }
}
