import { Document, byUuid, collection, create } from "./database.js";
import { Hooks } from "./hooks.js";
import { strict } from "./utils.js";

const OWNER = 3;
const tokenCopies = [];

export class User extends Document {
  active = false;
  /** Filled for this browser's own user alone. */
  targets = new Set();

  get isGM() {
    return this.role >= 3;
  }

  get isSelf() {
    return this === game.user;
  }

  get isActiveGM() {
    return this === game.users.activeGM;
  }
}

export class Actor extends Document {
  effects = collection("ActiveEffect", this);
  items = collection("Item", this);

  get token() {
    return this.parent;
  }

  get isToken() {
    return Boolean(this.parent);
  }

  get isOwner() {
    return this.testUserPermission(game.user, "OWNER");
  }

  get hasPlayerOwner() {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  get appliedEffects() {
    return this.effects.filter((effect) => effect.active);
  }

  get statuses() {
    return new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
  }

  testUserPermission(user, level) {
    return (
      user.isGM ||
      (this.ownership[user.id] ?? this.ownership.default) >= strict("Ownership", { OWNER })[level]
    );
  }

  /** As in Foundry, this has copies that are on no scene, such as the preview of a drag. */
  getDependentTokens({ linked = false } = {}) {
    const tokens = [...game.scenes.contents.flatMap((scene) => scene.tokens.contents), ...tokenCopies];
    return tokens.filter((token) => token.actorId === this.id && (token.actorLink || !linked));
  }

  /** What a click on an icon in the token's HUD does. */
  async toggleStatusEffect(id, { active } = {}) {
    const held = this.effects.filter((effect) => effect.statuses.size === 1 && effect.statuses.has(id));
    if (held.length) return active || Promise.all(held.map((effect) => effect.delete()));
    if (active === false) return undefined;
    const { name, img } = Object.values(CONFIG.statusEffects).find((status) => status.id === id);
    const icon = game.release.generation < 14 ? {} : { showIcon: 2 };
    return create("ActiveEffect", { name, img, statuses: [id], ...icon }, this);
  }
}

export class ActiveEffect extends Document {
  prepareData() {
    super.prepareData();
    this.statuses = new Set(this.statuses);
    if (game.release.generation >= 14) this.changes = this.system.changes ?? [];
  }

  get active() {
    return !this.disabled && !this.duration.expired;
  }

  get isTemporary() {
    return game.release.generation < 14
      ? this.duration.seconds > 0 || this.statuses.size > 0
      : this.duration.value !== null;
  }
}

export class TokenDocument extends Document {
  /** The token as it is on the canvas. */
  object = strict("Token", {
    document: this,
    get id() {
      return this.document.id;
    },
    get name() {
      return this.document.name;
    },
    get actor() {
      return this.document.actor;
    },
  });

  clone() {
    tokenCopies.push(new TokenDocument("Token", this.toObject(), this.parent));
    return tokenCopies.at(-1);
  }

  get actor() {
    return byUuid.get(`${this.actorLink ? "" : `${this.uuid}.`}Actor.${this.actorId}`) ?? null;
  }
}

export class Scene extends Document {
  tokens = collection("Token", this);
}

export class Combatant extends Document {
  get actor() {
    return byUuid.get(`Scene.${this.sceneId}.Token.${this.tokenId}`)?.actor ?? null;
  }
}

export class Combat extends Document {
  combatants = collection("Combatant", this);

  static create(data = {}) {
    return create("Combat", data);
  }

  get started() {
    return this.round > 0;
  }

  get turns() {
    return this.combatants.contents;
  }

  startCombat() {
    Hooks.callAll("combatStart", this, { round: 1, turn: 0 });
    return this.update({ round: 1, turn: 0 });
  }

  nextRound() {
    return this.#step(1);
  }

  previousRound() {
    return this.#step(-1);
  }

  async #step(direction) {
    const position = { round: this.round + direction, turn: 0 };
    Hooks.callAll("combatRound", this, position, { direction });
    await this.update(position);
    if (CONFIG.time.roundTime) await game.time.advance(direction * CONFIG.time.roundTime);
  }
}

export class ChatMessage extends Document {
  static create(data, options) {
    return create("ChatMessage", { author: game.user.id, timestamp: Date.now(), ...data }, null, options);
  }

  static getSpeaker() {
    const token = canvas.tokens.controlled[0]?.document;
    return token ? { scene: token.parent.id, token: token.id, actor: token.actorId, alias: token.name } : {};
  }

  prepareData() {
    super.prepareData();
    this.author = game.users.get(this.author) ?? null;
    this.rolls = this.rolls.map((roll) => strict("Roll", { options: {}, dice: [], ...roll }));
  }

  get isOwner() {
    return game.user.isGM || this.author === game.user;
  }

  /** A whisper reaches every browser, and is only hidden. */
  get visible() {
    return !this.whisper.length || this.author === game.user || this.whisper.includes(game.user.id);
  }
}

export class Item extends Document {}
export class Setting extends Document {}
