"""Remakes voice.ogg and voice.txt, the clips of which a car's announcements are put together.

Each line of voice.txt has a clip's length in samples, where its second word starts, and its words.

Usage: make.py en_US-ljspeech-medium.onnx
Needs the packages piper-tts, pocketsphinx, soundfile and numpy. The model's takes vary, and it mumbles some
short ones, so each clip is said again until a speech recogniser picks it out from all the others.
"""

import sys
from pathlib import Path
from typing import Any

import numpy
import soundfile
from piper import PiperVoice, SynthesisConfig
from pocketsphinx import Decoder

RATE = 22_050
MOST_TAKES = 6
SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
LETTERS = "a b c d e f g h i j k l m n o p q r s t u v w x y z"
# The model says a short word well only within a phrase, so such words are cut from the ends of these.
CLIPS = [
    *(f"floor {word}" for word in f"{SMALL} {TENS} {LETTERS} hundred minus".split()),
    *(f"floor {tens} {units}" for tens in TENS.split() for units in SMALL.split()[1:10]),
    *["floor one hundred", "lobby", "basement", "mezzanine", "roof", "parking", "ground floor"],
    *["going up", "going down", "doors opening", "doors closing"],
]


def say(voice: Any, text: str) -> Any:
    spoken = "Floor [[ˈeɪ]]." if text == "floor a" else f"{text.capitalize()}."
    chunks = voice.synthesize(spoken, SynthesisConfig(length_scale=1.1, noise_scale=0.5))
    samples = numpy.concatenate([chunk.audio_float_array for chunk in chunks])
    loud = numpy.flatnonzero(numpy.abs(samples) > 0.008)
    samples = samples[max(loud[0] - 2500, 0) : loud[-1] + 900]
    fade = numpy.minimum(numpy.arange(len(samples)) / 200, 1)
    return samples * fade * fade[::-1] * min(0.11 / samples.std(), 0.9)


def hear(decoder: Any, samples: Any) -> str:
    padded = numpy.pad(samples, RATE // 4)
    times = numpy.arange(0, len(padded), RATE / 16_000)
    resampled = numpy.interp(times, numpy.arange(len(padded)), padded)
    decoder.start_utt()
    decoder.process_raw((resampled * 32_767).astype("<i2").tobytes(), full_utt=True)
    decoder.end_utt()
    return str(decoder.hyp().hypstr) if decoder.hyp() else ""


def main() -> None:
    voice, decoder = PiperVoice.load(sys.argv[1]), Decoder(lm=None, loglevel="FATAL")
    decoder.add_jsgf_string("clips", f"#JSGF V1.0; grammar clips; public <clip> = {' | '.join(CLIPS)};")
    folder = Path(__file__).parent
    with (
        soundfile.SoundFile(folder / "voice.ogg", "w", RATE, 1, compression_level=0.75) as sound,
        (folder / "voice.txt").open("w") as index,
    ):
        for text in CLIPS:
            decoder.activate_search("clips")
            for _ in range(MOST_TAKES):
                samples = say(voice, text)
                if (heard := hear(decoder, samples)) == text:
                    break
            else:
                print(f"{text!r} is heard as {heard!r}")
            decoder.set_align_text(text)
            hear(decoder, samples)
            words = [word for word in decoder.seg() if word.word[0].isalpha()]
            second_word = max(words[:2][-1].start_frame * RATE // 100 - RATE // 4, 0)
            sound.write(samples)
            index.write(f"{len(samples)} {second_word} {text}\n")


if __name__ == "__main__":
    main()
