// One spoken turn: the microphone is open from its start to its answer, and at no other time.

import { Fault, UNREACHABLE, faultOf, openStream } from "./server.js";

const ADVICE = {
  NotAllowedError: "The microphone is blocked. Allow it in this site's settings, or type your question.",
  NotFoundError: "No microphone was found. Plug one in, or type your question.",
  NotReadableError: "The microphone can't be opened. Another program may be using it.",
};
const NORMAL_CLOSURE = 1000;
const LAST_CHUNK_MS = 120; // after the button, for the sound that is still on its way to us

// Resolves to the answer, or to null if `cancel` came first. `finish` ends the turn without waiting.
export async function hearTurn({ onOpen, onWords, onDraft, onLevel, finish, cancel }) {
  if (!navigator.mediaDevices) {
    throw new Fault("Browsers allow the microphone only on localhost or over HTTPS. You can still type.");
  }
  const context = new AudioContext();
  let stream, socket;
  try {
    await context.audioWorklet.addModule(new URL("capture.js", import.meta.url));
    stream = await openMicrophone(); // before the socket, since the user may take long to allow it
    socket = await openStream(context.sampleRate);
    const opened = new Promise((resolve) => (socket.onopen = resolve));
    const send = (data) => opened.then(() => socket.readyState === WebSocket.OPEN && socket.send(data));
    capture(context, stream, (samples) => {
      send(samples);
      onLevel(samples.reduce((peak, sample) => Math.max(peak, sample), 0) / 32767);
    });
    onOpen();
    finish.then(() => setTimeout(send, LAST_CHUNK_MS, "end"));
    return await new Promise((resolve, reject) => {
      // The server may have ended the turn already. Then its answer comes first, and must be shown.
      cancel.then(() => send("cancel"));
      stream.getTracks()[0].onended = () => reject(new Fault("The microphone was disconnected."));
      socket.onclose = ({ code }) => (code === NORMAL_CLOSURE ? resolve(null) : reject(new Fault(UNREACHABLE)));
      socket.onmessage = ({ data }) => {
        const message = JSON.parse(data);
        if (message.type === "words") onWords(message.words);
        else if (message.type === "draft") onDraft(message);
        else if (message.type === "withdrawn") onDraft(null);
        else if (message.type === "answer") resolve(message);
        else if (message.type === "error") reject(faultOf(message));
      };
    });
  } finally {
    socket?.close();
    context.close();
    stream?.getTracks().forEach((track) => track.stop());
  }
}

function openMicrophone() {
  // Filters made for telephone calls distort what the acoustic model listens for.
  const audio = { echoCancellation: false, noiseSuppression: false, autoGainControl: true };
  return navigator.mediaDevices.getUserMedia({ audio }).catch((error) => {
    throw new Fault(ADVICE[error.name] ?? `The microphone failed: ${error.message}`);
  });
}

function capture(context, stream, onSamples) {
  const mono = { numberOfOutputs: 0, channelCount: 1, channelCountMode: "explicit" };
  const node = new AudioWorkletNode(context, "capture", mono);
  node.port.onmessage = ({ data }) => onSamples(data);
  context.createMediaStreamSource(stream).connect(node);
}
