//! Finds an installed font that has some letters.

use std::collections::HashMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use fontique::{
    Collection, CollectionOptions, FallbackKey, FamilyId, GenericFamily, Language, Query, QueryFont,
    QueryStatus, SourceCache,
};
use skrifa::{FontRef, MetadataProvider};
use unicode_script::Script;

use super::font::Font;

/// Listing the fonts takes a moment, so it waits for the first letter that our own font lacks.
static INSTALLED: LazyLock<Mutex<Installed>> = LazyLock::new(|| {
    Mutex::new(Installed {
        collection: Collection::new(CollectionOptions { shared: false, system_fonts: true }),
        files: SourceCache::default(),
        opened: HashMap::new(),
        answers: HashMap::new(),
    })
});

struct Installed {
    collection: Collection,
    files: SourceCache,
    opened: HashMap<(FamilyId, usize), Option<Font>>,
    answers: HashMap<(String, Option<&'static str>), Option<Font>>,
}

/// A font with all these letters of one script. The language chooses between forms of Chinese characters.
pub(super) fn font_with(letters: &str, script: Script, language: Option<&'static str>) -> Option<Font> {
    let mut installed = INSTALLED.lock().unwrap_or_else(PoisonError::into_inner);
    let question = (letters.to_owned(), language);
    if let Some(answer) = installed.answers.get(&question) {
        return answer.clone();
    }
    let answer = installed.search(letters, script, language).and_then(|found| {
        installed.opened.entry(found.family).or_insert_with(|| Font::new(found.blob, found.index)).clone()
    });
    installed.answers.insert(question, answer.clone());
    answer
}

impl Installed {
    fn search(&mut self, letters: &str, script: Script, language: Option<&str>) -> Option<QueryFont> {
        let mut query = self.collection.query(&mut self.files);
        if language.is_none() {
            query.set_families([GenericFamily::SansSerif]);
        }
        if let Ok(script) = fontique::Script::parse(script.short_name()) {
            let language = language.and_then(|tag| Language::parse(tag).ok());
            query.set_fallbacks(FallbackKey::new(script, language.as_ref()));
        }
        first_with(query, letters).or_else(|| {
            // The system suggests one font for a script, and none for symbols.
            let mut families: Vec<_> = self.collection.family_names().map(str::to_owned).collect();
            families.sort();
            let mut query = self.collection.query(&mut self.files);
            query.set_families(families.iter().map(String::as_str));
            first_with(query, letters)
        })
    }
}

fn first_with(mut query: Query, letters: &str) -> Option<QueryFont> {
    let mut found = None;
    query.matches_with(|font| {
        let Ok(tables) = FontRef::from_index(font.blob.as_ref(), font.index) else {
            return QueryStatus::Continue;
        };
        // A coloured emoji is a picture or a stack of layers, and has no outline of its own.
        let has_outline = |glyph| {
            tables.outline_glyphs().get(glyph).is_some() && tables.color_glyphs().get(glyph).is_none()
        };
        let map = tables.charmap();
        if !letters.chars().all(|letter| map.map(letter).is_some_and(has_outline)) {
            return QueryStatus::Continue;
        }
        found = Some(font.clone());
        QueryStatus::Stop
    });
    found
}
