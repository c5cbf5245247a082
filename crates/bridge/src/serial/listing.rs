//! Lists ports, without opening any.

use serialport::{SerialPortInfo, SerialPortType};

use crate::{Failure, SerialPorts};

/// By USB vendor and product. An adapter's number says nothing of the board behind it.
const KNOWN: [(u16, u16, &str); 7] = [
    (0x10c4, 0xea60, "CP2102 USB adapter"),
    (0x1a86, 0x7523, "CH340 USB adapter"),
    (0x1a86, 0x55d4, "CH9102 USB adapter"),
    (0x0403, 0x6001, "FT232R USB adapter"),
    (0x239a, 0x8019, "Circuit Playground Express with CircuitPython"),
    (0x239a, 0x8018, "Circuit Playground Express with an Arduino sketch"),
    (0x303a, 0x4001, "ESP32 with MicroPython"),
];

/// A serial port that this computer has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PortInfo {
    /// What to open, such as `/dev/ttyUSB0` or `COM3`.
    pub name: String,
    /// What it is, for a person.
    pub description: String,
}

impl SerialPorts {
    /// The ports there are now, with those on USB first. It may take some milliseconds.
    pub fn list() -> Result<Vec<PortInfo>, Failure> {
        let ports = serialport::available_ports();
        ports.map(describe_all).map_err(|error| Failure::Port(error.description))
    }
}

pub(super) fn is_listed(name: &str) -> bool {
    let ports = SerialPorts::list().unwrap_or_default();
    ports.iter().any(|port| port.name.eq_ignore_ascii_case(name))
}

pub(super) fn describe_all(mut ports: Vec<SerialPortInfo>) -> Vec<PortInfo> {
    ports.sort_by_key(|port| {
        (!matches!(port.port_type, SerialPortType::UsbPort(_)), port.port_name.clone())
    });
    let info = |port: SerialPortInfo| PortInfo {
        description: describe(port.port_type),
        name: port.port_name,
    };
    ports.into_iter().map(info).collect()
}

fn describe(port: SerialPortType) -> String {
    match port {
        SerialPortType::UsbPort(usb) => {
            let known = KNOWN.iter().find(|known| (known.0, known.1) == (usb.vid, usb.pid));
            let name = known.map(|known| known.2.into()).or(usb.product).or(usb.manufacturer);
            let name = name.unwrap_or_else(|| "USB serial port".into());
            format!("{name} ({:04x}:{:04x})", usb.vid, usb.pid)
        }
        SerialPortType::BluetoothPort => "Bluetooth serial port".into(),
        _ => "Serial port".into(),
    }
}
