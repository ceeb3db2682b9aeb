//! The escapes in the strings of an IFC file.

use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

/// What stands between a string's quotes, as one line of text.
pub(super) fn decode(mut rest: &[u8]) -> String {
    // Single bytes are collected, since their encoding shows only in a run of them.
    let (mut text, mut bytes) = (String::new(), Vec::new());
    loop {
        rest = match rest {
            [] => break,
            [b'\'', b'\'', tail @ ..] | [b'\\', b'\\', tail @ ..] => {
                bytes.push(rest[0]);
                tail
            }
            [b'\\', b'S', b'\\', b'\'', b'\'', tail @ ..] => {
                bytes.push(b'\'' | 0x80);
                tail
            }
            [b'\\', b'S', b'\\', byte, tail @ ..] => {
                bytes.push(byte | 0x80);
                tail
            }
            [b'\\', b'P', _, b'\\', tail @ ..] => tail,
            [b'\\', b'X', b'\\', high, low, tail @ ..] => {
                bytes.extend(hexadecimal(&[*high, *low]).map(|byte| byte as u8));
                tail
            }
            [b'\\', b'X', width @ (b'2' | b'4'), b'\\', tail @ ..] => {
                let end = tail.iter().position(|&byte| byte == b'\\').unwrap_or(tail.len());
                text += &from_bytes(&std::mem::take(&mut bytes));
                if *width == b'2' {
                    let units = tail[..end].chunks(4).filter_map(hexadecimal).map(|unit| unit as u16);
                    text.extend(char::decode_utf16(units).flatten());
                } else {
                    text.extend(tail[..end].chunks(8).filter_map(hexadecimal).filter_map(char::from_u32));
                }
                tail[end..].strip_prefix(b"\\X0\\").unwrap_or(&tail[end..])
            }
            [byte, tail @ ..] => {
                bytes.push(*byte);
                tail
            }
        };
    }
    text += &from_bytes(&bytes);
    text.replace(char::is_control, " ").trim().to_owned()
}

fn hexadecimal(digits: &[u8]) -> Option<u32> {
    u32::from_str_radix(str::from_utf8(digits).ok()?, 16).ok()
}

/// The standard says Latin-1, but exporters also write UTF-8 and Shift-JIS. Most Japanese characters begin
/// with a byte that is no letter in Latin-1.
fn from_bytes(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let is_japanese = bytes.iter().any(|byte| matches!(byte, 0x81..=0x83 | 0x88..=0x90));
    let japanese =
        SHIFT_JIS.decode_without_bom_handling_and_without_replacement(bytes).filter(|_| is_japanese);
    japanese.unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0).into_owned()
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_kind_of_escape_is_read() {
        assert_eq!(decode(br"B\X2\00FC\X0\ro, B\X\FCro, B\S\|ro"), "Büro, Büro, Büro");
        assert_eq!(decode(br"it''s a\\b \X4\0001F6D7\X0\"), r"it's a\b 🛗");
        assert_eq!(decode(br"1\X\8AK"), "1階");
        assert_eq!(decode("Büro".as_bytes()), "Büro");
    }
}
