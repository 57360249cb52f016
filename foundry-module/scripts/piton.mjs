/** Wires the module to Foundry's hooks. */

import { api } from "./api.mjs";
import { shareViews } from "./lib/audience.mjs";
import { openChannel } from "./lib/channel.mjs";
import { changes, registerSettings } from "./lib/settings.mjs";
import { registerBehaviours } from "./movement/region-behaviours.mjs";
import { registerShoveKey } from "./movement/shove.mjs";
import { watchMoves } from "./movement/tracking.mjs";
import { watchFlags } from "./read/approved-flags.mjs";
import { watchRegions } from "./read/regions.mjs";
import { watchTokensInPlay } from "./referee/in-play.mjs";
import { watchMissedCards } from "./referee/missed-card-checks.mjs";
import { watchSheets } from "./referee/sheet-events.mjs";
import { startReferee } from "./referee/start.mjs";
import { rollWhenAsked } from "./referee/table-dice.mjs";
import { clearAbandonedSelfTest, openSelfTest } from "./self-test/lazy.mjs";
import { extendCard, refreshCards } from "./ui/card-buttons.mjs";
import { watchDialogs } from "./ui/dialog.mjs";
import { foldRolls } from "./ui/folding.mjs";
import { followLevel } from "./ui/follow-level.mjs";
import { watchItemUses } from "./ui/hands-busy.mjs";
import { register as registerHouseRules } from "./ui/house-editor.mjs";
import { extendHud, registerKeys } from "./ui/hud.mjs";
import { registerPlannerMenu } from "./ui/open-planner.mjs";
import { watchQuestions } from "./ui/placing.mjs";
import { extendBehaviourSheet } from "./ui/region-sheet.mjs";
import { showBadge } from "./ui/setup/badge.mjs";
import { registerSetupMenus, welcomeOnce } from "./ui/setup/connection-window.mjs";
import { watchRulesChoice } from "./ui/setup/rules-choice.mjs";
import { register as registerSheets } from "./ui/sheet-forms.mjs";
import { refreshStates } from "./ui/states.mjs";
import { drawAboveMap } from "./ui/tokens-below-ground.mjs";
import { shareWalks } from "./write/hand-over.mjs";
import { registerFallAction } from "./write/travel.mjs";

Hooks.once("init", () => {
  registerSettings();
  registerSetupMenus(openSelfTest);
  registerHouseRules();
  registerSheets();
  registerPlannerMenu();
  registerBehaviours();
  registerFallAction();
  registerKeys();
  registerShoveKey();
  game.modules.get("piton").api = api;
});

Hooks.once("ready", () => {
  openChannel();
  watchRegions();
  watchMoves();
  shareWalks();
  watchTokensInPlay();
  watchSheets();
  watchDialogs();
  watchQuestions();
  watchItemUses();
  watchMissedCards();
  rollWhenAsked();
  shareViews();
  if (!game.user.isGM) return;
  watchFlags();
  startReferee();
  watchRulesChoice();
  welcomeOnce();
  clearAbandonedSelfTest();
});

Hooks.on("refreshToken", drawAboveMap);
Hooks.on("moveToken", followLevel);
Hooks.on("renderPlayers", showBadge);
Hooks.on("renderTokenHUD", extendHud);
Hooks.on("renderChatMessageHTML", extendCard);
Hooks.on("renderChatMessageHTML", foldRolls);
Hooks.on("renderRegionBehaviorConfig", extendBehaviourSheet);
Hooks.on("updateScene", (/** @type {SceneDocument} */ scene, /** @type {Foundry} */ update) => {
  if (!update.flags?.piton) return;
  refreshCards(scene);
  refreshStates();
});
Hooks.on("updateToken", (/** @type {TokenDocument} */ token, /** @type {Foundry} */ update) => {
  if ("hidden" in update || update.texture) refreshCards(token.parent);
});
Hooks.on("updateWorldTime", refreshStates);
changes.addEventListener("harm", refreshStates);
