//! The CPU time of `hoistway size` on a mixed-use tower, and on two real scripts in `HOISTWAY_LEGACY`.

use std::error::Error;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use cpu_time::ProcessTime;
use hoistway_formats::{OpenOptions, Progress, open};
use hoistway_sim::analysis::size;

fn main() -> Result<(), Box<dyn Error>> {
    let mut files = vec![PathBuf::from(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../tests/traffic-cases/mixed-conventional.ron"
    ))];
    if let Some(folder) = std::env::var_os("HOISTWAY_LEGACY").map(PathBuf::from) {
        files.extend(
            ["Glass Tower", "Triton Center"].map(|name| folder.join(format!("buildings/{name}.bld"))),
        );
    }
    for file in files {
        let start = ProcessTime::now();
        let building = open(&file, &OpenOptions::default(), &Progress::default())?.building;
        let found = size(&building, &AtomicBool::new(false), |_| {})?;
        println!("{}: {:.1} s of CPU", building.settings.name, start.elapsed().as_secs_f64());
        for suggestion in found {
            println!("  {:.0} m²: {}", suggestion.area.0, suggestion.scheme);
        }
    }
    Ok(())
}
