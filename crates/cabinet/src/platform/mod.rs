//! The few things that differ between the desktop and a browser.

#[cfg_attr(target_arch = "wasm32", path = "browser_club.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop_club.rs")]
mod club;
#[cfg_attr(target_arch = "wasm32", path = "browser_editor.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop_editor.rs")]
mod editor;
#[cfg(not(target_arch = "wasm32"))]
mod folder;
#[cfg_attr(target_arch = "wasm32", path = "browser.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop.rs")]
mod host;
#[cfg_attr(target_arch = "wasm32", path = "browser_microphone.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop_microphone.rs")]
mod microphone;
#[cfg_attr(target_arch = "wasm32", path = "browser_serial.rs")]
#[cfg_attr(not(target_arch = "wasm32"), path = "desktop_serial.rs")]
mod serial;

pub(crate) use club::*;
pub(crate) use editor::*;
#[cfg(test)]
pub(crate) use folder::Folder;
pub use host::LocalFiles;
#[cfg(not(target_arch = "wasm32"))]
pub use host::data_folder;
pub(crate) use host::*;
pub(crate) use microphone::open_microphone;
pub(crate) use serial::ports;
