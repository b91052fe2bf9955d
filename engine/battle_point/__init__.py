"""Battle Point, by Natooken and Insyder/Ebian Akushitsu."""
