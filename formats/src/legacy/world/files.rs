//! Where a script's files are looked for.

use std::path::{Path, PathBuf};

use hoistway_sim::building::AssetPath;

use crate::legacy::installation::Installation;

pub(in crate::legacy) struct Files {
    script: PathBuf,
    installation: Installation,
    beside: Installation,
}

impl Files {
    pub fn new(script: &Path, root: Option<&Path>) -> Self {
        let script = dunce::canonicalize(script).unwrap_or_else(|_| script.to_owned());
        Self { installation: Installation::new(root), beside: Installation::new(script.parent()), script }
    }

    pub fn is_script(&self, path: &Path) -> bool {
        self.script == path
    }

    pub fn find(&self, path: &str) -> Option<PathBuf> {
        self.installation.find(path).or_else(|| self.find_beside(path))
    }

    /// A downloaded building often comes with its files in the same folder as the script.
    fn find_beside(&self, path: &str) -> Option<PathBuf> {
        let without_folder = || self.beside.find(path.split_once(['/', '\\'])?.1);
        self.beside.find(path).or_else(without_folder)
    }

    /// How the building refers to a file, and whether it is there.
    pub fn asset(&self, path: &str) -> (AssetPath, bool) {
        let in_installation = AssetPath::Legacy(path.replace('\\', "/"));
        if self.installation.find(path).is_some() {
            return (in_installation, true);
        }
        match self.find_beside(path).and_then(|found| AssetPath::of_file(&found)) {
            Some(own) => (own, true),
            None => (in_installation, false),
        }
    }
}
