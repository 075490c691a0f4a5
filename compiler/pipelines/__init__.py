"""Pipeline text, IR text and plugins: what a build script gives the compiler."""
