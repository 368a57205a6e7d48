// Python, off the page's thread, so that the page scrolls while it loads and a handle never waits for it.
import createPyodideModule from "./python/pyodide.asm.js";
import { loadPyodide } from "./python/pyodide.js";

const address = (name) => new URL(`python/${name}`, import.meta.url).href;

async function get(name) {
  const response = await fetch(address(name));
  if (!response.ok) throw new Error(`${name}: ${response.status} ${response.statusText}`);
  return response;
}

async function start() {
  const packages = (await (await get("wheels.json")).json()).map(address);
  const [python, maths] = await Promise.all([
    loadPyodide({ indexURL: address(""), packages, createPyodideModule }),
    get("maths.zip").then((response) => response.arrayBuffer()),
  ]);
  python.unpackArchive(maths, "zip");
  return python.pyimport("kernel");
}

const kernel = start();

// The page sends a port for each explorer. Each list of actions on it gets one answer: a scene or an error.
onmessage = ({ data: opening, ports: [port] }) => {
  const session = kernel.then((module) => module.Session(opening));
  port.onmessage = async ({ data: actions }) => {
    try {
      port.postMessage({ scene: (await session).act(actions) });
    } catch (error) {
      port.postMessage({ error: String(error) });
    }
  };
};
