from tests.view.test_documents import answers, chosen, documents, settle, study

__all__ = ["answers", "chosen", "documents", "settle", "study"]
