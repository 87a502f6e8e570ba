"""Clusters the comments of a precedent database with a Python peer: python peers.py scikit-learn|bertopic DATABASE"""

import sqlite3
import sys

peer, database = sys.argv[1:]
texts = [body for (body,) in sqlite3.connect(database).execute("SELECT body FROM comments WHERE trim(body) <> ''")]

if peer == "bertopic":
    from bertopic import BERTopic

    BERTopic(embedding_model="sentence-transformers/all-MiniLM-L6-v2").fit(texts)
else:
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.metrics.pairwise import cosine_distances

    # Distances from the sparse vectors are the quick way; clustering dense vectors would flatter us.
    distances = cosine_distances(TfidfVectorizer(stop_words="english").fit_transform(texts))
    AgglomerativeClustering(n_clusters=None, distance_threshold=0.8, metric="precomputed", linkage="average").fit(distances)
