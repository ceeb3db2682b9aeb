//! The CPU time of `hoistway info` on the real buildings in `HOISTWAY_LEGACY`, against the original's.

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};

use cpu_time::ProcessTime;
use hoistway_formats::{OpenOptions, Progress, open};
use hoistway_sim::geometry::Scene;

const RUNS: usize = 3;
/// A building that the original loads faster than three times this is held to this.
const LEAST_BUDGET: f64 = 0.3;

/// The best times to import, and to import and sum the meshes.
fn measure(script: &Path) -> Result<[f64; 2], Box<dyn Error>> {
    let mut best = [f64::INFINITY; 2];
    for _ in 0..RUNS {
        let start = ProcessTime::now();
        let import = open(script, &OpenOptions::default(), &Progress::default())?;
        best[0] = best[0].min(start.elapsed().as_secs_f64());
        black_box(Scene::of(&import.building).surface_area());
        best[1] = best[1].min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}

fn main() -> Result<(), Box<dyn Error>> {
    let Some(folder) = std::env::var_os("HOISTWAY_LEGACY").map(PathBuf::from) else {
        println!("Set HOISTWAY_LEGACY to a folder that holds buildings/, data/ and facts/.");
        return Ok(());
    };
    let mut rows = Vec::new();
    for entry in fs::read_dir(folder.join("facts"))? {
        let path = entry?.path();
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let facts: serde_json::Value = serde_json::from_slice(&fs::read(&path)?)?;
        let original = facts["original"]["load_s"].as_f64().ok_or("the facts have no load_s")?;
        rows.push((measure(&folder.join(format!("buildings/{name}.bld")))?, original, name));
    }
    rows.sort_by(|a, b| b.0[1].total_cmp(&a.0[1]));
    println!("{:<40} {:>9} {:>9} {:>10}", "Slowest buildings", "import s", "info s", "original s");
    for ([import, info], original, name) in rows.iter().take(8) {
        println!("{name:<40} {import:>9.3} {info:>9.3} {original:>10.2}");
    }
    let shares =
        rows.iter().map(|([_, info], original, name)| (info / (original / 3.0).max(LEAST_BUDGET), name));
    if let Some((share, name)) = shares.max_by(|a, b| a.0.total_cmp(&b.0)) {
        let (count, percent) = (rows.len(), 100.0 * share);
        println!(
            "Of {count} buildings, {name} takes the most of a third of the original's time: {percent:.0}%"
        );
    }
    Ok(())
}
