"""Where the player would act."""
