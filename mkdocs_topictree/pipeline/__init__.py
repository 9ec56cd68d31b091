"""The stages called in order, with a module for each job. Only this package knows them all."""
