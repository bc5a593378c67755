// Reading aloud. Some of a browser's voices send the text to their maker, so only local ones are used.

const language = document.documentElement.lang; // answers are worded in it, whatever the domain's language
const synthesis = window.speechSynthesis;
synthesis?.getVoices(); // the list loads in the background

export function localVoice() {
  const voices = synthesis?.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language));
  return voices?.find((voice) => voice.default) ?? voices?.[0];
}

// Resolves when the text has been said, or at once if there is no local voice.
export function say(text) {
  const voice = localVoice();
  hush();
  return new Promise((resolve) => {
    if (!voice) return resolve();
    const settings = { voice, lang: voice.lang, onend: resolve, onerror: resolve };
    synthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), settings));
  });
}

export function hush() {
  synthesis?.cancel();
}
