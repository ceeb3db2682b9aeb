//! The binary container of a glTF file: a header, then JSON and a buffer, each with its length and tag.

pub(super) const SIGNATURE: &[u8] = b"glTF";
const HEADER_BYTES: usize = 12;
const JSON: &[u8] = b"JSON";
const BUFFER: &[u8] = b"BIN\0";

/// The JSON and the buffer, or `None` if the file is cut short.
pub(super) fn split(file: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    fn chunk<'a>(bytes: &'a [u8], tag: &[u8]) -> Option<(&'a [u8], &'a [u8])> {
        let (length, rest) = bytes.split_first_chunk()?;
        rest.strip_prefix(tag)?.split_at_checked(u32::from_le_bytes(*length) as usize)
    }
    let (json, rest) = chunk(file.get(HEADER_BYTES..)?, JSON)?;
    let has_buffer = rest.get(4..8) == Some(BUFFER);
    Some((json, if has_buffer { Some(chunk(rest, BUFFER)?.0) } else { None }))
}

/// `None` if the file would be larger than its 32-bit length allows.
pub(crate) fn join(json: &[u8], buffer: &[u8]) -> Option<Vec<u8>> {
    let mut file = [SIGNATURE, &2_u32.to_le_bytes(), &[0; 4]].concat();
    for (tag, bytes, padding) in [(JSON, json, b' '), (BUFFER, buffer, 0)] {
        if !bytes.is_empty() {
            file.extend(u32::try_from(bytes.len().next_multiple_of(4)).ok()?.to_le_bytes());
            file.extend_from_slice(tag);
            file.extend_from_slice(bytes);
            file.resize(file.len().next_multiple_of(4), padding);
        }
    }
    let length = u32::try_from(file.len()).ok()?;
    file[8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
    Some(file)
}
