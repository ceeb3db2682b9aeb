//! Passenger files.

use hoistway_formats::{Place, passengers};
use hoistway_sim::building::{Floor, FloorNumber, Stack};
use hoistway_sim::traffic::{Passenger, limits};
use hoistway_sim::units::{Metres, Seconds};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

fn floors() -> Stack {
    Stack::new(FloorNumber(-1), vec![Floor::new(String::new(), Metres(3.0), Metres(0.5)); 12])
}

fn two_people() -> Vec<Passenger> {
    [(1.5, 0, 10), (20.0, 3, -1)]
        .map(|(time, from, to)| Passenger::new(Seconds(time), FloorNumber(from), FloorNumber(to)))
        .into()
}

#[test]
fn files_from_spreadsheets_read_as_clean_ones_do() {
    let utf16 =
        "\u{feff}time_s\tfrom\tto\r\n1,5\t0\t10\r\n20\t3\t-1\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let forms: [&[u8]; 9] = [
        b"time_s,from,to\n1.5,0,10\n20,3,-1\n",
        b"\xef\xbb\xbftime_s,from,to\r\n1.5,0,10\r20,3,-1",
        b"sep=;\ntime_s;from;to\n1,5;0;10\n20,0;3,0;-1\n",
        b"Enqu\xeate, lundi;;\n;;\n\nTO;Time_S; From \n10;1,5;0\n;;\n\n-1;2E+01;3\n",
        b"\"time_s\",\"from\",\"to\"\n\"1,5\",\"0\",\"10\"\n\"\",\"\",\"\"\n20, 3, -1,\n",
        b"name,to,from,time_s\n\"Ada, \"\"the\nfirst\"\"\",10,0,1.5\nBo,-1,3,20\n",
        b"time_s,from,to,note\n1.5,0,10,a 32\" case\n20,3,-1\n",
        b"Trips from, to and within the tower\n,time_s,from,to\n,1.5,0,10\n,20,3,-1\n",
        &utf16.collect::<Vec<_>>(),
    ];
    let folder = tempfile::tempdir().unwrap();
    for form in forms {
        let path = folder.path().join("relevé 1.CSV");
        std::fs::write(&path, form).unwrap();
        assert_eq!(passengers::read(&path, &floors()), Ok(two_people()), "{}", String::from_utf8_lossy(form));
    }
    assert_eq!(passengers::from_str(&passengers::to_string(&two_people()), &floors()), Ok(two_people()));
}

#[test]
fn a_bad_file_gets_its_line_column_and_cause() {
    let cases = [
        ("", (1, 1), "no row of headings"),
        ("1.5,0,10", (1, 1), "no row of headings"),
        ("Survey\ntime,from,to\n1,0,2", (2, 1), "no column is headed `time_s`"),
        ("time_s,from,to,To\n1,0,2,3", (1, 1), "two columns are headed `to`"),
        ("time_s,from,to\n\n1,5,0,10", (3, 7), "decimal comma"),
        ("time_s;from;to\n1.234,5;0;1", (2, 1), "thousands"),
        ("time_s;from;to\n999,5;0;1\n1.002;0;1", (3, 1), "decimal mark is unclear"),
        ("time_s,from,to\n900,0,1\n\"1,200\",0,5", (3, 1), "`1,200` may have a decimal mark or a thousands"),
        ("time_s;from;to\n1.200;0;5", (2, 1), "`1.200` may have"),
        ("time_s,from,to\n1,0,11", (2, 5), "no floor 11 (floors are numbered from -1 to 10)"),
        ("time_s,from,to\n1,0.5,1", (2, 3), "no floor 0.5"),
        ("time_s,from,to\n1,L,1", (2, 3), "`from` must be a number, not `L`"),
        ("time_s,from,to\nnoon,0,1", (2, 1), "seconds from the start"),
        ("time_s,from,to\n00:15,0,1", (2, 1), "or minutes and seconds"),
        ("time_s,from,to\n8:75:00,0,1", (2, 1), "not a clock time"),
        ("time_s,from,to\n-8:15:00,0,1", (2, 1), "not a clock time"),
        ("time_s,from,to\n8:15:00,0,1\n20,0,1", (3, 1), "some times are seconds"),
        ("time_s,from,to\n1/2/24 8:15,0,1\n2/2/24 8:15,0,1", (3, 1), "another day"),
        (
            "time_s,from,to,note\n1,0,2,\"big box\n2,0,1,ok\n3,0,1,\"tall man\n4,0,2,x",
            (2, 1),
            "one cell of 3 rows",
        ),
        ("note;time_s;from;to\nx;1;0;2\n\"a;2;0;1\nb\";3;0;1", (3, 1), "one cell of 2 rows"),
        ("time_s,from,to\nNaN,0,1", (2, 1), "must be a number"),
        ("time_s,from,to\n-1,0,1", (2, 1), "between 0 and"),
        ("time_s,from,to\n1e300,0,1", (2, 1), "between 0 and"),
        ("time_s,from,to\n1,0", (2, 4), "`to` is empty"),
        ("time_s,from,to,note\n1,0,1,\"open\n2,0,1,\n", (2, 1), "never closed"),
    ];
    for (text, (line, column), cause) in cases {
        let error = passengers::from_str(text, &floors()).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(error.place, Some(Place { line, column }), "{error}");
    }
}

#[test]
fn clock_times_and_seconds_from_midnight_count_from_the_first_arrival() {
    for (times, start) in [
        (["28800", "28830.5", "28920"], Some("08:00:00")),
        (["8:00:00", "08:00:30.5", "8:02"], Some("08:00:00")),
        (["11:59:00 AM", "11:59:30,5 a.m.", "12:01\u{202f}PM"], Some("11:59:00")),
        (["2024-03-01T17:30:00Z", "2024-03-01T17:30:30.5Z", "2024-03-01T17:32:00Z"], Some("17:30:00")),
        (["23:59:00", "23:59:30.5", "00:01:00"], Some("23:59:00")),
        (["0", "30.5", "120"], None),
    ] {
        let text = format!("time_s;from;to\n{};0;1", times.join(";0;1\n"));
        let mut people = passengers::from_str(&text, &floors()).unwrap();
        let note = passengers::start_at_zero(&mut people).map(|note| note.message);
        assert_eq!(
            people.iter().map(|person| person.time.0).collect::<Vec<_>>(),
            [0.0, 30.5, 120.0],
            "{text}"
        );
        assert_eq!(note.as_deref().and_then(|note| note.rsplit(' ').next()), start);
    }
    let mut early = two_people();
    assert_eq!((passengers::start_at_zero(&mut early), early), (None, two_people()));
}

#[test]
fn too_many_passengers_are_refused() {
    let text = "time_s,from,to\n".to_owned() + &"1,0,1\n".repeat(limits::PASSENGERS + 1);
    assert!(passengers::from_str(&text, &floors()).unwrap_err().message.contains("the limit"));
}

#[test]
fn mangled_files_give_sound_passengers_or_an_error() {
    let pieces = [
        "time_s", "from", "to", ",", ";", "\t", "\"", "\n", "\r", " ", "-", ".", "1", "99", "e308", "inf",
        "é", "\u{feff}",
    ];
    let (floors, mut random) = (floors(), Pcg64::seed_from_u64(1));
    for _ in 0..2_000 {
        let separator = [",", ";", "\t"].choose(&mut random).unwrap();
        let mut parts: Vec<&str> =
            "time_s , from , to \n 1 . 5 , 0 , 10 \n 20 , 3 , - 1".split(' ').collect();
        parts.iter_mut().filter(|part| **part == ",").for_each(|part| *part = separator);
        for _ in 0..random.random_range(1..6) {
            let at = random.random_range(0..parts.len());
            parts.splice(at..at + random.random_range(0..2), [*pieces.choose(&mut random).unwrap()]);
        }
        match passengers::from_str(&parts.concat(), &floors) {
            Ok(people) => assert!(people.iter().all(|person| {
                floors.contains(person.from)
                    && floors.contains(person.to)
                    && (0.0..=limits::DURATION).contains(&person.time.0)
            })),
            Err(error) => assert!(error.place.is_some()),
        }
    }
}
