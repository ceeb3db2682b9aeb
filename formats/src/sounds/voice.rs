//! Hoistway's voice: recorded phrases, joined to say any floor's label.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use hoistway_sim::building::behaviour::CabSound;

use super::Sound;

const RECORDING: &[u8] = include_bytes!("../../../assets/voice/voice.ogg");
/// A line for each clip: its length in samples, where its second word starts, and its words.
const INDEX: &str = include_str!("../../../assets/voice/voice.txt");

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];
/// A longer label is cut short.
const MOST_WORDS: usize = 12;

/// The recording, and where each phrase is in it. What follows `floor` is also there by itself.
static CLIPS: LazyLock<(Sound, HashMap<&str, Range<usize>>)> = LazyLock::new(|| {
    let (mut clips, mut start) = (HashMap::new(), 0);
    for line in INDEX.lines() {
        let mut fields = line.splitn(3, ' ');
        let [length, second_word] =
            [(); 2].map(|()| fields.next().and_then(|it| it.parse().ok()).unwrap_or(0));
        let words = fields.next().unwrap_or_default();
        clips.insert(words, start..start + length);
        clips.extend(words.strip_prefix("floor ").map(|word| (word, start + second_word..start + length)));
        start += length;
    }
    (Sound::decode(RECORDING).unwrap_or_else(|_| Sound::new(Vec::new(), 1)), clips)
});

/// The words of an announcement that is the same on every floor.
pub fn words_of(sound: CabSound) -> Option<&'static str> {
    Some(match sound {
        CabSound::UpMessage => "going up",
        CabSound::DownMessage => "going down",
        CabSound::OpenMessage => "doors opening",
        CabSound::CloseMessage => "doors closing",
        _ => return None,
    })
}

/// The words that announce a floor, such as `floor twenty one` or `basement two`.
pub fn floor_words(label: &str) -> String {
    let label = label.trim().to_lowercase();
    let (letters, rest) =
        label.split_at(label.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(label.len()));
    let (first, rest) = match letters {
        _ if !rest.trim().chars().all(|it| it.is_ascii_digit()) => ("floor", label.as_str()),
        "g" | "gf" | "ground" if rest.is_empty() => ("ground floor", rest),
        "l" | "lobby" if rest.is_empty() => ("lobby", rest),
        "b" | "basement" => ("basement", rest),
        "m" | "mezzanine" => ("mezzanine", rest),
        "p" | "parking" => ("parking", rest),
        "r" | "roof" => ("roof", rest),
        _ => ("floor", label.as_str()),
    };
    let mut words = vec![first];
    for (index, run) in rest.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).enumerate()
    {
        let text = std::str::from_utf8(run).unwrap_or_default();
        match (text.parse(), run) {
            (Ok(number @ ..1000), _) => add_number(&mut words, number),
            (_, [b'-']) if index == 0 => words.push("minus"),
            (_, [b'a'..=b'z']) => words.push(text),
            _ => words.extend(
                run.iter().filter(|it| it.is_ascii_digit()).map(|digit| SMALL[usize::from(digit - b'0')]),
            ),
        }
    }
    words.truncate(MOST_WORDS);
    words.join(" ")
}

fn add_number(words: &mut Vec<&str>, number: usize) {
    let rest = match number {
        100.. => {
            words.extend([SMALL[number / 100], "hundred"]);
            number % 100
        }
        20.. => {
            words.push(TENS[number / 10 - 2]);
            number % 10
        }
        _ => return words.push(SMALL[number]),
    };
    if rest > 0 {
        add_number(words, rest);
    }
}

/// Says some words, as many at a time as were recorded together. Any that it lacks are left out.
pub fn say(words: &str) -> Sound {
    let (recording, clips) = &*CLIPS;
    let words: Vec<_> = words.split(' ').collect();
    let (mut samples, mut left) = (Vec::new(), &words[..]);
    while !left.is_empty() {
        let longest =
            (1..=3).rev().find_map(|count| Some((count, clips.get(left.get(..count)?.join(" ").as_str())?)));
        left = &left[longest.map_or(1, |(count, _)| count)..];
        let clip = longest.and_then(|(_, range)| recording.samples.get(range.clone()));
        // A word that is cut from a phrase would start with a click.
        samples.extend(
            clip.into_iter().flatten().zip(0..).map(|(sample, at)| sample * (at as f32 / 150.0).min(1.0)),
        );
    }
    // The pause before any announcement that follows.
    samples.resize(samples.len() + recording.rate as usize / 4, 0.0);
    Sound::new(samples, recording.rate)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_are_read_as_a_person_would_and_every_word_has_a_clip() {
        for (label, words) in [
            ("12", "floor twelve"),
            ("140", "floor one hundred forty"),
            ("21A", "floor twenty one a"),
            ("-2", "floor minus two"),
            ("B2", "basement two"),
            ("G", "ground floor"),
            ("LL", "floor l l"),
            ("L3", "floor l three"),
            ("2024", "floor two zero two four"),
            ("屋上", "floor"),
        ] {
            assert_eq!(floor_words(label), words);
        }
        let (recording, clips) = &*CLIPS;
        assert_eq!(clips.values().map(|range| range.end).max(), Some(recording.samples.len()));
        for label in (0..1000).map(|number| number.to_string()).chain(('a'..='z').map(|it| format!("-{it}")))
        {
            for word in floor_words(&label).split(' ').skip(1) {
                assert!(
                    clips[word].len() > 3000 && clips.contains_key(format!("floor {word}").as_str()),
                    "{word}"
                );
            }
        }
    }
}
