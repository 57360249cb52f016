/** What is seldom needed, and so is loaded only then. */

export const openWelcome = async () => (await import("./welcome.mjs")).openWelcome();

export const openSelfTest = async () => (await import("../../self-test/window.mjs")).openSelfTest();
