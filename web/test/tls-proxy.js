// TLS in front of a club, on loopback, with a certificate made for the test.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { createServer } from "node:tls";
import { newFolder } from "./native.js";

export async function startTlsProxy(test, port) {
  const folder = newFolder(test);
  const [key, certificate] = [join(folder, "key.pem"), join(folder, "certificate.pem")];
  const request = "req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=club";
  const extensions = "-addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
  execFileSync("openssl", [...`${request} ${extensions}`.split(" "), "-keyout", key, "-out", certificate], { stdio: "pipe" });
  const proxy = createServer({ key: readFileSync(key), cert: readFileSync(certificate) }, (socket) =>
    pipeline(socket, connect(port, "127.0.0.1"), socket, () => {}),
  );
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  test.after(() => proxy.close());
  return { link: `https://127.0.0.1:${proxy.address().port}/`, certificate };
}
