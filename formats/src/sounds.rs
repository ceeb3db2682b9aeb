//! Reads WAV and Ogg Vorbis files, and holds Hoistway's voice.

pub mod voice;

use std::io::Cursor;
use std::path::Path;

use crate::{Diagnostic, files};

const MOST_FILE_BYTES: u64 = 64 << 20;
/// The rest of a longer recording is left out.
const MOST_SAMPLES: usize = 1 << 23;

/// A recording, mixed down to one channel.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sound {
    /// From −1 to 1.
    pub samples: Vec<f32>,
    /// Samples in each second.
    pub rate: u32,
}

impl Sound {
    /// A recording of these samples.
    pub fn new(samples: Vec<f32>, rate: u32) -> Self {
        Self { samples, rate }
    }

    /// Reads a WAV or Ogg Vorbis file, whatever its extension.
    pub fn read(path: &Path) -> Result<Self, Diagnostic> {
        Self::decode(&files::read(path, MOST_FILE_BYTES)?).map_err(|problem| problem.in_file(path))
    }

    /// The bytes of a file that holds a sound.
    pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let bytes = files::read(path, MOST_FILE_BYTES)?;
        Self::decode(&bytes).map(|_| bytes).map_err(|problem| problem.in_file(path))
    }

    /// The bytes of a 16-bit WAV file.
    pub(crate) fn to_wave(&self) -> Vec<u8> {
        let sample_format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 1, sample_rate: self.rate, bits_per_sample: 16, sample_format };
        let mut bytes = Cursor::new(Vec::new());
        let written = hound::WavWriter::new(&mut bytes, spec).and_then(|mut writer| {
            self.samples.iter().try_for_each(|sample| writer.write_sample((sample * 32_767.0) as i16))?;
            writer.finalize()
        });
        written.map(|()| bytes.into_inner()).unwrap_or_default()
    }

    /// As [`read`](Self::read), from the file's bytes.
    pub fn decode(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let decoded = if bytes.starts_with(b"OggS") {
            vorbis(bytes).map_err(|error| error.to_string())
        } else {
            wave(bytes).map_err(|error| error.to_string())
        };
        let sound = decoded.and_then(|(interleaved, channels, rate)| {
            if channels == 0 || rate == 0 || interleaved.is_empty() {
                return Err("it holds no samples".to_owned());
            }
            let mean =
                |frame: &[f32]| frame.iter().filter(|it| it.is_finite()).sum::<f32>() / channels as f32;
            Ok(Self::new(interleaved.chunks(channels).map(mean).collect(), rate))
        });
        sound.map_err(|cause| Diagnostic::error(format!("cannot be read as a sound: {cause}")))
    }
}

/// Interleaved samples, the number of channels, and the rate.
type Decoded = (Vec<f32>, usize, u32);

fn wave(bytes: &[u8]) -> Result<Decoded, hound::Error> {
    let mut reader = hound::WavReader::new(Cursor::new(bytes))?;
    let spec = reader.spec();
    let full_scale = (f32::from(spec.bits_per_sample) - 1.0).exp2();
    let samples: Result<_, _> = match spec.sample_format {
        hound::SampleFormat::Float => reader.samples::<f32>().take(MOST_SAMPLES).collect(),
        hound::SampleFormat::Int => {
            reader.samples::<i32>().take(MOST_SAMPLES).map(|sample| Ok(sample? as f32 / full_scale)).collect()
        }
    };
    Ok((samples?, spec.channels.into(), spec.sample_rate))
}

fn vorbis(bytes: &[u8]) -> Result<Decoded, lewton::VorbisError> {
    let mut reader = lewton::inside_ogg::OggStreamReader::new(Cursor::new(bytes))?;
    let mut samples = Vec::new();
    while samples.len() < MOST_SAMPLES
        && let Some(packet) = reader.read_dec_packet_itl()?
    {
        samples.extend(packet.into_iter().map(|sample| f32::from(sample) / 32_768.0));
    }
    Ok((samples, reader.ident_hdr.audio_channels.into(), reader.ident_hdr.audio_sample_rate))
}
