"""One night's fight, for people and vehicles alike. It knows no forum and no campaign."""
