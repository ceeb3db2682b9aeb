//! Figures that sum up many times, and many runs.

use std::collections::BTreeMap;

use crate::units::Seconds;

/// The period that the trade judges traffic by.
pub(crate) const FIVE_MINUTES: f64 = 300.0;

/// Waits or journeys in brief. All are zero if there were none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Times {
    /// How many there were.
    pub count: usize,
    /// Their mean.
    pub mean: Seconds,
    /// Nine in ten were no longer than this.
    pub p90: Seconds,
    /// The longest.
    pub max: Seconds,
    /// The highest mean among those that began in the same five minutes. Periods with under a
    /// tenth of the busiest one's people are left out, as one straggler would decide them.
    pub worst_five_minutes: Seconds,
}

impl Times {
    /// Sums up pairs of when something began and how long it took.
    pub fn of(samples: impl IntoIterator<Item = (Seconds, Seconds)>) -> Self {
        let (mut lengths, mut periods) = (Vec::new(), BTreeMap::<u64, (f64, usize)>::new());
        for (began, length) in samples {
            lengths.push(length.0);
            let (sum, count) = periods.entry((began.0 / FIVE_MINUTES) as u64).or_default();
            (*sum, *count) = (*sum + length.0, *count + 1);
        }
        let Some(busiest) = periods.values().map(|(_, count)| *count).max() else {
            return Self::default();
        };
        let telling = periods.values().filter(|(_, count)| count * 10 >= busiest);
        let count = lengths.len();
        Self {
            count,
            mean: Seconds(lengths.iter().sum::<f64>() / count as f64),
            max: Seconds(lengths.iter().copied().fold(0.0, f64::max)),
            p90: Seconds(*lengths.select_nth_unstable_by((count * 9).div_ceil(10) - 1, f64::total_cmp).1),
            worst_five_minutes: Seconds(telling.map(|(sum, count)| sum / *count as f64).fold(0.0, f64::max)),
        }
    }
}

/// A mean over several runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The mean.
    pub mean: f64,
    /// Half the width of its 95% confidence interval, by Student's t. One run has none.
    pub margin: Option<f64>,
}

impl Estimate {
    /// Takes one value from each independent run; or the difference within each pair of runs, to
    /// compare two designs on the same passengers.
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let values: Vec<f64> = values.into_iter().collect();
        let count = values.len() as f64;
        let mean = values.iter().sum::<f64>() / count.max(1.0);
        let margin = (values.len() > 1).then(|| {
            let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
            student_t(values.len() - 1) * (variance / count).sqrt()
        });
        Self { mean, margin }
    }
}

/// The 97.5th percentile of Student's t: from a table, then by its expansion about the normal.
fn student_t(freedom: usize) -> f64 {
    const FIRST: [f64; 8] = [12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306];
    let inverse = 1.0 / freedom as f64;
    let expansion = 1.95996 + inverse * (2.3723 + inverse * (2.8226 + inverse * 2.556));
    FIRST.get(freedom - 1).copied().unwrap_or(expansion)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_summed_up_by_period() {
        let times = Times::of((1..=20).map(|n| (Seconds(f64::from(n - 1) * 30.0), Seconds(f64::from(n)))));
        let expected = [10.5, 18.0, 20.0, 15.5].map(Seconds);
        assert_eq!([times.mean, times.p90, times.max, times.worst_five_minutes], expected);
        assert_eq!(Times::of([]), Times::default());
    }

    #[test]
    fn margins_follow_students_t() {
        for (freedom, tabulated) in [(9, 2.262), (19, 2.093), (120, 1.980)] {
            assert!((student_t(freedom) - tabulated).abs() < 1e-3);
        }
        let estimate = Estimate::of([1.0, 2.0, 3.0]);
        assert_eq!((estimate.mean, estimate.margin), (2.0, Some(4.303 * (1.0_f64 / 3.0).sqrt())));
        assert_eq!(Estimate::of([1.0]).margin, None);
    }
}
