import type { Hooks } from "@league-of-foundry-developers/foundry-vtt-types/configuration";

declare module "@league-of-foundry-developers/foundry-vtt-types/configuration" {
  namespace Hooks {
    interface HookConfig {
      "palladium.rollDefense": (
        defender: Actor.Implementation,
        reaction: string,
        roll: Roll,
        outcome: {
          attack: { messageId?: string };
          success: boolean;
          message?: { update(data: object): unknown };
        },
      ) => void;
    }
  }
}
