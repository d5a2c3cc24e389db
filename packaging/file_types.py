"""The app's own kinds of file, as macOS wants them declared. Linux's are in linux/."""

from metricsgui.io import document, lessons

# A type's identifier is for good: macOS remembers by it which app opens a file.
# A document is a ZIP archive, but declaring so would offer it to Archive Utility.
_TYPES = [
    # name, suffix, what it is a kind of, and whether the app saves it
    ("document", document.SUFFIX, ["public.data", "public.content"], "Editor"),
    ("lesson", lessons.SUFFIX, ["public.plain-text"], "Viewer"),
]


def for_macos() -> dict[str, list[dict[str, object]]]:
    """Entries for Info.plist."""
    exported, opened = [], []
    for name, suffix, parents, role in _TYPES:
        identifier, description = f"org.metricsgui.{name}", f"metricsgui {name}"
        exported.append(
            {
                "UTTypeIdentifier": identifier,
                "UTTypeDescription": description,
                "UTTypeConformsTo": parents,
                "UTTypeTagSpecification": {
                    "public.filename-extension": [suffix.removeprefix(".")],
                    "public.mime-type": [f"application/x-metricsgui-{name}"],
                },
            }
        )
        opened.append(
            {
                "CFBundleTypeName": description,
                "CFBundleTypeRole": role,
                "LSHandlerRank": "Owner",
                "LSItemContentTypes": [identifier],
            }
        )
    return {"UTExportedTypeDeclarations": exported, "CFBundleDocumentTypes": opened}
