from django.urls import path

from newdawn.web.posts import editor, pictures, take_down

app_name = "posts"

urlpatterns = [
    path("editor/preview/", editor.preview, name="preview"),
    path("editor/upload/", editor.upload, name="upload"),
    path("editor/draft/", editor.draft, name="draft"),
    path("pictures/", pictures.library, name="library"),
    path("pictures/<slug:key>/", pictures.picture, name="picture"),
    path("take-down/<slug:kind>/<slug:key>/", take_down.take_down, name="take_down"),
]
