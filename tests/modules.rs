//! The top-level modules of each crate import one another in one direction only.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// The code of a module's file or folder, without comments and unit tests.
fn code_of(path: &Path) -> String {
    if let Ok(entries) = fs::read_dir(path) {
        return entries.map(|entry| code_of(&entry.unwrap().path())).collect();
    }
    if path.extension().is_none_or(|extension| extension != "rs") || path.ends_with("tests.rs") {
        return String::new();
    }
    let text = fs::read_to_string(path).unwrap();
    let lines = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    lines.filter(|line| !line.trim_start().starts_with("//")).flat_map(|line| [line, "\n"]).collect()
}

/// The names that follow `crate::`, alone or in braces.
fn imports_of(code: &str) -> BTreeSet<String> {
    let paths = code.split("crate::").skip(1).flat_map(|rest| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(',').collect(),
        None => vec![rest],
    });
    paths.map(|path| path.trim().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()).collect()
}

/// The modules that are in a cycle, or on a path between two.
fn in_cycles(mut imports: BTreeMap<String, BTreeSet<String>>) -> Vec<String> {
    loop {
        let left = imports.clone();
        imports.retain(|module, used| {
            used.iter().any(|other| other != module && left.contains_key(other))
                && left.iter().any(|(other, used)| other != module && used.contains(module))
        });
        if imports.len() == left.len() {
            return imports.into_keys().collect();
        }
    }
}

#[test]
fn no_crate_has_an_import_cycle() {
    let code = [("a", "use crate::b::B;"), ("b", "use crate::{C, a};"), ("c", "crate::a::f()")];
    assert_eq!(in_cycles(code.map(|(module, code)| (module.into(), imports_of(code))).into()), ["a", "b"]);

    for folder in ["sim", "formats", "designer"] {
        let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
        let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder).join("src");
        for path in fs::read_dir(sources).unwrap().map(|entry| entry.unwrap().path()) {
            let module = path.file_stem().unwrap().to_string_lossy().into_owned();
            imports.entry(module).or_default().extend(imports_of(&code_of(&path)));
        }
        assert_eq!(in_cycles(imports), [""; 0], "in {folder}");
    }
}
