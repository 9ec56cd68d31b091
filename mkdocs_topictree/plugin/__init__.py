"""The MkDocs plugin: it gathers what MkDocs knows, and hands the built site to the pipeline."""

from .hooks import TopicTreePlugin

__all__ = ["TopicTreePlugin"]
