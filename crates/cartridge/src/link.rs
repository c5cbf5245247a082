//! A cartridge as a link: `#cartridge=`, a version and a dot, and then its JSON, deflated, in
//! URL-safe Base64. A browser sends that part of a link to no server.

use arcade_machine::{check_link, pack, unpack};

use crate::Cartridge;
use crate::cartridge::{MAX_DATA_BYTES, MAX_SOURCE_BYTES};

const KEY: &str = "#cartridge=";
/// The newest version. Version 2 adds Breadboard cartridges and data files, and a link that needs
/// neither is still written as version 1.
const VERSION: u32 = 2;

impl Cartridge {
    /// Returns a link to the arcade's `page` that holds the whole source.
    pub fn to_link(&self, page: &str) -> Result<String, String> {
        check_link(format!("{page}{}", self.to_fragment()))
    }

    /// Returns the part of its link from the `#` on, however long it is.
    pub fn to_fragment(&self) -> String {
        let version = if self.is_plain_t3() { 1 } else { VERSION };
        let packed = pack(serde_json::json!(self).to_string().as_bytes());
        format!("{KEY}{version}.{packed}")
    }

    /// Says whether this is a T3 cartridge with no data files, which the oldest formats can hold.
    pub fn is_plain_t3(&self) -> bool {
        self.data.is_empty() && self.breadboard().is_none()
    }

    /// Reads a cartridge from a link, or returns `None` if it is not a cartridge link. Spaces and
    /// line breaks, such as an email may add, are ignored.
    pub fn from_link(link: &str) -> Option<Result<Self, String>> {
        let packed: String = link.split_once(KEY)?.1.split_whitespace().collect();
        let read = |packed: &str| {
            // JSON escapes can double the size of the source.
            let json = unpack(packed, 2 * (MAX_SOURCE_BYTES + MAX_DATA_BYTES))?;
            serde_json::from_slice::<Self>(&json)
                .ok()
                .filter(|cartridge| cartridge.modules.contains_key(&cartridge.main))
        };
        Some(match packed.split_once('.') {
            Some((version, _)) if version.parse().is_ok_and(|version: u32| version > VERSION) => {
                Err("the cartridge's link is from a newer arcade".into())
            }
            parts => parts
                .and_then(|(_, packed)| read(packed))
                .ok_or("the cartridge's link is damaged or cut off".into())
                .and_then(|cartridge| cartridge.check_size().map(|()| cartridge)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_version_1_link_opens_whole_also_as_a_mail_wraps_it() {
        let sample = include_str!("../samples/link-v1.txt");
        let expected =
            Cartridge::new("hello", "# T3 Cartridge\ndef main():\n    print('Zoë')\n    yield 1\n");
        assert_eq!(Cartridge::from_link(sample), Some(Ok(expected.clone())));
        assert_eq!(
            Cartridge::from_link(&format!("{}\r\n {}", &sample[..70], &sample[70..])),
            Some(Ok(expected.clone()))
        );
        assert_eq!(Cartridge::from_link(&expected.to_link("page").unwrap()), Some(Ok(expected)));
    }

    #[test]
    fn a_version_2_link_opens_with_its_text_and_binary_files() {
        let expected = Cartridge::new("hello", "# Breadboard Cartridge\n")
            .with_data("dot.pix", b"size 1 1\n.\n")
            .with_data("bytes.bin", &[0, 255]);
        let sample = include_str!("../samples/link-v2.txt");
        assert_eq!(Cartridge::from_link(sample), Some(Ok(expected.clone())));
        let link = expected.to_link("").unwrap();
        assert!(link.starts_with("#cartridge=2."));
        assert_eq!(Cartridge::from_link(&link), Some(Ok(expected)));
    }

    #[test]
    fn a_bad_link_says_what_is_wrong() {
        let sample = include_str!("../samples/link-v1.txt");
        let bomb = Cartridge::new("bomb", &" ".repeat(20 << 20)).to_link("").unwrap();
        for (link, cause) in [
            (&sample[..90], "cut off"),
            (&sample.replace("=1.", "=3."), "newer"),
            (&bomb, "damaged"),
        ] {
            assert!(Cartridge::from_link(link).unwrap().unwrap_err().contains(cause), "{cause}");
        }
        assert_eq!(Cartridge::from_link("https://example.org/#token=1"), None);
    }
}
