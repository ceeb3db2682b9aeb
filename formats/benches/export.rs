//! How long Triton Center takes to export to each format. `HOISTWAY_LEGACY` names the Skyscraper folder.

use std::path::PathBuf;
use std::time::Instant;

use cpu_time::ProcessTime;
use hoistway_formats::export::{Format, Options, export};
use hoistway_formats::{Diagnostic, OpenOptions, Progress, open};

const RUNS: usize = 3;

fn main() -> Result<(), Diagnostic> {
    let Some(root) = std::env::var_os("HOISTWAY_LEGACY").map(PathBuf::from) else {
        println!("Set HOISTWAY_LEGACY to the Skyscraper folder to measure exports.");
        return Ok(());
    };
    let building =
        open(&root.join("buildings/Triton Center.bld"), &OpenOptions::default(), &Progress::default())?
            .building;
    println!("Triton Center, median of {RUNS}, meshing, simulating and writing included (target: 3 s each)");
    for format in Format::ALL {
        let (mut elapsed, mut processor, mut bytes) = (Vec::new(), Vec::new(), 0);
        for _ in 0..RUNS {
            let folder = tempfile::tempdir().map_err(|error| Diagnostic::error(error.to_string()))?;
            let path = folder.path().join("triton").with_extension(format.extension());
            let (started, spent) = (Instant::now(), ProcessTime::now());
            let files = export(&building, &path, &Options::default(), &Progress::default())?.files;
            elapsed.push(started.elapsed());
            processor.push(spent.elapsed());
            bytes = files.iter().filter_map(|file| file.metadata().ok()).map(|about| about.len()).sum();
        }
        let [elapsed, processor] = [elapsed, processor].map(|mut times| {
            times.sort();
            times[RUNS / 2].as_secs_f64()
        });
        println!(
            "{:<24} {elapsed:5.2} s, {processor:5.2} s of CPU, {:6.1} MB",
            format.label(),
            bytes as f64 / 1e6
        );
    }
    Ok(())
}
