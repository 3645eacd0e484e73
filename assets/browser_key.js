// A browser finds its work by a random key. Local storage belongs to one port, whereas a cookie
// would go to every program that serves on this computer.
const NAME = "posnoise_key";

export default ({ setStateValue }) => {
  let key = "";
  try {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    if (!/^[0-9a-f]{64}$/.test(localStorage.getItem(NAME))) localStorage.setItem(NAME, fresh);
    key = localStorage.getItem(NAME);
  } catch {
    // The browser stores nothing for this site, so the work ends with the tab.
  }
  setStateValue("secret", key);
};
