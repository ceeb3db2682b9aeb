//! The sound files that go with a script: the user's own, and the words of Hoistway's voice.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use hoistway_sim::building::FloorNumber;

use super::words::file_name;
use crate::Diagnostic;
use crate::sounds::{Sound, voice};

pub(super) struct Recordings {
    /// Where they go, from the `data` folder, in which the simulator looks for sounds.
    folder: String,
    /// The name in the script, by a file's path or some words, and whether the voice has a part in it.
    names: BTreeMap<(String, bool), String>,
    /// By their paths in the installation.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl Recordings {
    /// `folder` is the script's own, under `data/`.
    pub fn new(folder: &str) -> Self {
        let folder = format!("{}/sounds", folder.trim_start_matches("data/"));
        Self { folder, names: BTreeMap::new(), files: BTreeMap::new() }
    }

    /// Copies a file, and returns what the script calls it.
    pub fn file(&mut self, path: &str) -> Result<String, Diagnostic> {
        let name = self.name_for((path, false), "");
        self.store(&name, || Sound::read_bytes(Path::new(path)))?;
        Ok(name)
    }

    /// The same for words in Hoistway's voice.
    pub fn words(&mut self, words: &str) -> String {
        let name = self.name_for((words, true), "");
        _ = self.store(&name, || Ok(voice::say(words).to_wave()));
        name
    }

    /// One file for each floor, whose name in the script has a `*` for the floor's number. `pattern` has one
    /// for its label, and the voice stands in for a file that cannot be read. Also returns what went wrong.
    pub fn floors(
        &mut self,
        pattern: Option<&str>,
        has_voice: bool,
        labels: impl Iterator<Item = (FloorNumber, String)>,
    ) -> (String, Vec<Diagnostic>) {
        let name = self.name_for((pattern.unwrap_or("floor"), has_voice), "_*");
        let failures = labels.filter_map(|(floor, label)| {
            let spoken = || voice::say(&voice::floor_words(&label)).to_wave();
            let read =
                || match pattern.map(|pattern| Sound::read_bytes(Path::new(&pattern.replace('*', &label)))) {
                    Some(Err(_)) if has_voice => Ok(spoken()),
                    Some(read) => read,
                    None => Ok(spoken()),
                };
            self.store(&name.replace('*', &floor.to_string()), read).err()
        });
        let failures = failures.collect();
        (name, failures)
    }

    /// Sources with one file name in different folders get different names.
    fn name_for(&mut self, (source, is_spoken): (&str, bool), ending: &str) -> String {
        let (path, key) = (Path::new(source), (source.to_owned(), is_spoken));
        if let Some(name) = self.names.get(&key) {
            return name.clone();
        }
        let stem = file_name(&path.file_stem().unwrap_or_default().to_string_lossy().replace('*', ""));
        let extension =
            if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("ogg")) { "ogg" } else { "wav" };
        let name = format!("{}/{stem}_{}{ending}.{extension}", self.folder, self.names.len() + 1);
        self.names.entry(key).or_insert(name).clone()
    }

    fn store(
        &mut self,
        name: &str,
        make: impl FnOnce() -> Result<Vec<u8>, Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if let Entry::Vacant(free) = self.files.entry(format!("data/{name}")) {
            free.insert(make()?);
        }
        Ok(())
    }
}
