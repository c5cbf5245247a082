// Runs in the page: a `navigator.serial` with one port, which is as strict as the real one about
// streams and locks. Its bytes go to `window.toBoard` and come from `window.fromBoard`.

export function installSerial() {
  const log = (window.serialLog = []);
  let isOpen = false;
  let readable, writable, incoming;
  const port = {
    getInfo: () => ({ usbVendorId: 0x1a86, usbProductId: 0x7523 }),
    async open({ baudRate }) {
      if (isOpen) throw new DOMException("The port is already open.", "InvalidStateError");
      isOpen = true;
      log.push(`open ${baudRate}`);
    },
    async close() {
      if (readable?.locked || writable?.locked) throw new TypeError("Cannot cancel a locked stream");
      [isOpen, readable, writable, incoming] = [false];
      log.push("close");
    },
    setSignals: async (signals) => void log.push(Object.entries(signals).flat().join(" ")),
    get readable() {
      const source = { start: (controller) => (incoming = controller), cancel: () => ([readable, incoming] = []) };
      return isOpen ? (readable ??= new ReadableStream(source)) : null;
    },
    get writable() {
      return isOpen ? (writable ??= new WritableStream({ write: (bytes) => void window.toBoard([...bytes]) })) : null;
    },
  };
  window.fromBoard = (bytes) => incoming?.enqueue(Uint8Array.from(bytes));
  window.breakFraming = () => {
    incoming.error(new DOMException("Framing error", "FramingError"));
    [readable, incoming] = [];
  };
  const serial = Object.assign(new EventTarget(), {
    getPorts: async () => (sessionStorage.isGranted ? [port] : []),
    async requestPort() {
      if (!navigator.userActivation.isActive) throw new DOMException("No gesture", "SecurityError");
      sessionStorage.isGranted = true;
      return port;
    },
  });
  Object.defineProperty(navigator, "serial", { value: serial });
}
