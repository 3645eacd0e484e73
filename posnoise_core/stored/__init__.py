"""The files that users keep: their formats, migrations, and scoring that only old ones need."""
