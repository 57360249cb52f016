/** House rules: the GM's editor, in the module's settings. */

import { t } from "../../lib/i18n.mjs";
import { openWindow, registerMenu } from "../window.mjs";
import { Editor } from "./editor.mjs";

export function register() {
  registerMenu("houseMenu", "House.Menu", "fa-solid fa-book", () =>
    openWindow({ id: "piton-house", title: t("House.Menu.Name"), width: 860, content: new Editor().root }),
  );
}
